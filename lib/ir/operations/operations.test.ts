import { describe, expect, test } from "vitest";
import { Builder } from "../builder.ts";
import { arrayType, BOOL, FLOAT, INT, matrixType, typeName, UINT, vectorType } from "../types.ts";
import { FUNCTIONS } from "./functions.ts";
import {
  builtinOverloads,
  construct,
  findOverload,
  fold,
  overloadsOf,
  samplerNamed,
  UNDEFINED as U,
} from "./index.ts";
import { OPERATORS } from "./operators.ts";

const VEC2 = vectorType("float", 2);
const MAT2 = matrixType(2, 2);
const language = (version, stage = "frag", ...extensions) => ({
  version,
  stage,
  profile: version === 100 || version === 300 ? "es" : null,
  extensions,
});
const signatures = (name, ...rest) =>
  builtinOverloads(name, language(...rest)).map(
    ({ result, parameters }) => `${typeName(result)}(${parameters.map(typeName).join(", ")})`,
  );
const evaluate = (name, types, ...operands) => findOverload(name, types).evaluate(operands);

describe("overloads", () => {
  test.each([
    ["abs", "int(int)", [130], [120]],
    ["abs", "int(int)", [120, "frag", "GL_EXT_gpu_shader4"], [100]],
    ["inverse", "mat3(mat3)", [140], [130]],
    ["outerProduct", "mat2x3(vec3, vec2)", [300], [100]],
    ["packHalf2x16", "uint(vec2)", [300], [330]],
    ["dFdx", "float(float)", [110], [110, "vert"]],
    ["dFdx", "float(float)", [100, "frag", "GL_OES_standard_derivatives"], [100]],
    ["ftransform", "vec4()", [130, "vert"], [150, "vert"]],
    ["EmitVertex", "void()", [150, "geom"], [150, "vert"]],
    ["texture2D", "vec4(sampler2D, vec2)", [100], [300]],
    ["texture2D", "vec4(sampler2D, vec2, float)", [110], [110, "vert"]],
    ["texture2DLod", "vec4(sampler2D, vec2, float)", [110, "vert"], [110]],
    [
      "texture2DLodEXT",
      "vec4(sampler2D, vec2, float)",
      [100, "frag", "GL_EXT_shader_texture_lod"],
      [100],
    ],
    ["shadow2DProj", "vec4(sampler2DShadow, vec4)", [110], [100]],
    ["texture", "float(sampler2DArrayShadow, vec4)", [300], [120]],
    ["texture", "uvec4(usampler1D, float)", [130], [300]],
    ["texelFetch", "vec4(sampler2DMS, ivec2, int)", [150], [140]],
    ["textureGather", "vec4(sampler2D, vec2)", [130, "frag", "GL_ARB_texture_gather"], [330]],
  ])("%s has %s in %j but not in %j", (name, signature, has, lacks) => {
    expect(signatures(name, ...has)).toContain(signature);
    expect(signatures(name, ...lacks)).not.toContain(signature);
  });

  test("a shader cannot call `select`, or a property of every object", () => {
    for (const name of ["select", "constructor", "__proto__"]) {
      expect(signatures(name, 330)).toEqual([]);
    }
  });

  test("an offset must be constant, and only an implicit level needs neighbours", () => {
    const types = [samplerNamed("sampler2D").type, VEC2, vectorType("int", 2)];
    expect(findOverload("textureOffset", types)).toMatchObject({
      constantArguments: [2],
      needsNeighbours: true,
      foldable: false,
    });
    expect(findOverload("textureLod", [types[0], VEC2, FLOAT]).needsNeighbours).toBeUndefined();
  });

  test("`==` and `select` take arrays, but only of one type", () => {
    const [two, three] = [arrayType(INT, 2), arrayType(INT, 3)];
    expect(evaluate("==", [two, two], [1, 2], [1, 2])).toEqual([1]);
    expect(evaluate("select", [BOOL, two, two], [0], [1, 2], [3, 4])).toEqual([3, 4]);
    expect(findOverload("==", [two, three])).toBeNull();
  });

  test("every overload that claims to be commutative is", () => {
    const all = Object.keys({ ...OPERATORS, ...FUNCTIONS }).flatMap(overloadsOf);
    const commutative = all.filter((overload) => overload.commutative);
    expect(commutative.length).toBeGreaterThan(100);
    const sample = (type, seed) => {
      const parts = Array.from({ length: 16 }, (_, i) => [((i + seed) * seed) % 5]);
      return construct(
        type,
        parts.map(() => FLOAT),
        parts,
      );
    };
    for (const {
      name,
      parameters: [left, right],
    } of commutative) {
      const [a, b] = [sample(left, 2), sample(right, 3)];
      expect(evaluate(name, [right, left], b, a), name).toEqual(
        evaluate(name, [left, right], a, b),
      );
    }
  });
});

describe("evaluation", () => {
  test.each([
    ["+", [FLOAT, FLOAT], [[16777216], [1]], [16777216]],
    ["+", [INT, INT], [[2147483647], [1]], [-2147483648]],
    ["*", [UINT, UINT], [[4294967295], [4294967295]], [1]],
    ["/", [INT, INT], [[-7], [2]], [-3]],
    [">>", [UINT, INT], [[0x80000000], [31]], [1]],
    [">>", [INT, INT], [[-8], [1]], [-4]],
    ["<<", [INT, INT], [[3], [32]], [3]],
    ["max", [FLOAT, FLOAT], [[Number.NaN], [2]], [2]],
    ["roundEven", [VEC2], [[2.5, -3.5]], [2, -4]],
    ["packHalf2x16", [VEC2], [[1, -65504]], [0xfbff3c00]],
    ["packHalf2x16", [VEC2], [[2 ** -24, 1e6]], [0x7c000001]],
    ["unpackHalf2x16", [UINT], [[0xc0000001]], [2 ** -24, -2]],
    ["packSnorm2x16", [VEC2], [[-1, 2]], [0x7fff8001]],
    ["unpackSnorm2x16", [UINT], [[0x7fff8000]], [-1, 1]],
  ])("%s works in 32 bits (%#)", (name, types, operands, expected) => {
    expect(evaluate(name, types, ...operands)).toEqual(expected);
  });

  test.each([
    [
      "+",
      [VEC2, VEC2],
      [
        [1, U],
        [1, 1],
      ],
      [2, U],
    ],
    ["*", [INT, INT], [[U], [0]], [0]],
    ["*", [FLOAT, FLOAT], [[U], [0]], [U]],
    [
      "*",
      [MAT2, VEC2],
      [
        [1, U, 3, 4],
        [1, 1],
      ],
      [4, U],
    ],
    ["/", [INT, INT], [[1], [0]], [U]],
    ["&&", [BOOL, BOOL], [[0], [U]], [0]],
    ["&&", [BOOL, BOOL], [[1], [U]], [U]],
    ["select", [BOOL, VEC2, VEC2], [[U], [1, 2], [1, 3]], [1, U]],
    [
      "==",
      [VEC2, VEC2],
      [
        [U, 1],
        [0, 2],
      ],
      [0],
    ],
    [
      "!=",
      [VEC2, VEC2],
      [
        [U, 1],
        [0, 1],
      ],
      [U],
    ],
    ["normalize", [VEC2], [[U, 1]], [U, U]],
  ])("%s is undefined only where its value is open (%#)", (name, types, operands, expected) => {
    expect(evaluate(name, types, ...operands)).toEqual(expected);
  });

  test("a matrix constructor fills out with the identity", () => {
    expect(construct(MAT2, [INT], [[3]])).toEqual([3, 0, 0, 3]);
    expect(construct(matrixType(3, 3), [MAT2], [[1, 2, 3, 4]])).toEqual([
      1, 2, 0, 3, 4, 0, 0, 0, 1,
    ]);
  });
});

describe("fold", () => {
  const build = new Builder({ next: 0 });
  const at = { span: { start: 0, end: 0 } };
  const initializer = build.constant(at, arrayType(INT, 2), [5, 6]);
  const element = (storage, index) => {
    const variable = build.variable(at, {
      name: "a",
      type: initializer.type,
      storage,
      initializer,
    });
    return build.access(at, build.read(at, variable), build.int(at, index));
  };

  test("reads constants, but not uniforms with initialisers", () => {
    const negated = build.operation(at, INT, "-", [element("constant", 1)]);
    expect(fold(negated, build).values).toEqual([-6]);
    expect(fold(element("uniform", 1), build)).toBeNull();
  });

  test("gives no constant for what is undefined", () => {
    expect(fold(element("constant", 2), build)).toBeNull();
  });
});
