import { describe, expect, it } from "vitest";
import { generateMany } from "../check/index.ts";
import { expectAgreement } from "../check/testing/agreement.ts";
import { STANDARD_PASSES } from "../pipeline/passes.ts";
import { run } from "../run/index.ts";
import { cases, GREEN } from "../testing/cases.ts";
import { compiled } from "../testing/compile.ts";
import { listMachines, machineStats, toRegisters } from "./index.ts";
import { listMachine } from "./print.ts";
import { linesOf, machineOf, runnerOf, typed } from "./testing/machines.ts";
import { unwrittenReadWarnings } from "./warnings.ts";

const withRuns = cases().filter(({ runs }) => runs.length > 0);

describe.each([
  ["no passes", []],
  ["-O", STANDARD_PASSES],
])("on the register machine, with %s", (_, passes) => {
  it.each(["branch", "select", "predicate"])(
    "every run of every case is green: %s",
    (predication) => {
      for (const { name, source, runs } of withRuns) {
        const runner = runnerOf(source, { passes, predication, verify: false });
        for (const inputs of runs) expect(runner(inputs).outputs.gl_FragColor, name).toEqual(GREEN);
      }
    },
  );
});

it.each([
  [{}, {}],
  [{ predication: "predicate" }, {}],
  [{ predication: "select", arrays: "update", unwritten: "keep" }, { leaveUndefined: true }],
  [{ predication: "predicate", passes: STANDARD_PASSES }, { arrays: true }],
  [{ ifToCond: true, leave: "naive" }, { arrays: true }],
  [{ ifToCond: true, to: "tree" }, { leaveUndefined: true }],
])("generated programs agree with their trees: %j", (options, shape) => {
  expectAgreement(generateMany(6, shape), (source) =>
    runnerOf(source, { ...options, verify: false }),
  );
});

describe("instruction selection", () => {
  const shader = (body) => `#version 330
    struct S { int n; vec2 p[3]; mat2 m; };
    uniform mat3 m; uniform vec3 v; uniform ivec2 k; uniform sampler2D tex;
    const vec2 TABLE[3] = vec2[](vec2(1, 2), vec2(3, 4), vec2(5, 6));
    out vec4 color;
    void twice(inout float x, out S s) { x *= 2.0; s.n = 7; s.p[k.x] = v.xy; }
    void main() { color = vec4(0); ${body} }`;
  const inputs = { m: [1.1, 2, 3, 0.4, 5, 6.3, 7, 8, 10], v: [0.3, -2, 5], k: [1, 2] };

  it.each([
    "color.xyz = m * v + v * m;",
    "color.xyz = v; color.xyz = color.xyz * m; color.zyx = m * color.xyz;",
    "mat3 n = m; for (int i = 0; i < k.y; i++) n = transpose(n * m) - n; color.xyz = n[k.x];",
    "color = vec4(inverse(m)[2], determinant(-m));",
    "color = vec4(mat2(outerProduct(v, v.zx)) + mat2(v.x) + matrixCompMult(mat2(m), mat2(v, 1)));",
    "color = mat4(m)[k.x + k.y] + vec4(ivec2(v), uint(v.z), bool(v.y));",
    "color[k.y] = v[k.x]; color.wx = TABLE[k.y].yx;",
    "color = v.xyzx; color = vec4(color.w, color.xy, -color.x);",
    "S s[2]; float x = v.x; twice(x, s[k.x]); color = vec4(x, s[1].n, s[k.x].p[k.x]);",
    "S a = S(k.x, TABLE, mat2(m)), b = a; b.m[k.x][0]++; color.xyz = vec3(a == b, a != b, a.p == b.p);",
    "color = textureLod(tex, v.xy, 1.0) + texelFetch(tex, k, 0) + vec4(cross(v, m[0]), dot(v, v));",
    "color = vec4(-k / 2, k << 3u) + vec4(1.0 / v, smoothstep(0.0, 1.0, v.x));",
  ])("computes what the tree does, and prints what the parser reads: %s", (body) => {
    const expected = run(compiled(shader(body), { to: "tree" }).shaders[0], { inputs }).outputs;
    expect(expected.color).not.toContain(null);
    expect(runnerOf(shader(body))(inputs).outputs).toEqual(expected);
    const machine = machineOf(shader(body));
    expect(
      linesOf(
        typed(
          listMachine(machine)
            .map(({ text }) => text)
            .join("\n"),
        ),
      ),
    ).toEqual(linesOf(machine));
  });

  it("runs a vertex shader's ftransform", () => {
    const matrix = [2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 1, 1, 1, 1];
    const runner = runnerOf("void main() { gl_Position = ftransform(); }", { stage: "vert" });
    const { outputs } = runner({ gl_ModelViewProjectionMatrix: matrix, gl_Vertex: [1, 2, 3, 1] });
    expect(outputs.gl_Position).toEqual([3, 7, 13, 1]);
  });

  it("runs a geometry shader's strips", () => {
    const source = `#version 150
      layout(points) in; layout(line_strip, max_vertices = 3) out;
      void main() {
        for (int i = 0; i < 4; i++) { gl_Position = vec4(i); EmitVertex(); if (i == 1) EndPrimitive(); }
      }`;
    const { primitives } = runnerOf(source, { stage: "geom" })({});
    expect(primitives.map((strip) => strip.map((each) => each.gl_Position[0]))).toEqual([
      [0, 1],
      [2],
    ]);
  });

  it("keeps calls as calls, so a listing does not double with each level of them", () => {
    const levels = Array.from(
      { length: 40 },
      (_, i) => `float f${i + 1}(float x) { return f${i}(f${i}(x)); }`,
    );
    const source = `float f0(float x) { return x * x; } ${levels.join("\n")}
      void main() { gl_FragColor = vec4(f40(gl_FragCoord.x)); }`;
    expect(machineStats(compiled(source)).instructions).toBeLessThan(500);
  });

  it("refuses a copy that would take too many instructions, where check says nothing", () => {
    const source = `#version 130
      uniform int n;
      void main() { float a[3000000], b[3000000]; a[n] = 1.0; b = a; gl_FragColor = vec4(b[n]); }`;
    expect(() => machineOf(source)).toThrow("at most 2,000,000 instructions");
    expect(unwrittenReadWarnings(compiled(source, { to: "tree" }))).toEqual([]);
  });

  it("links each line of a listing to its statement", () => {
    const source = "void main() {\n  gl_FragColor = sin(gl_FragCoord);\n}";
    const program = compiled(source);
    const line = listMachines(program, toRegisters(program)).find(({ text }) =>
      text.startsWith("SIN"),
    );
    expect(source.slice(line.span.start, line.span.end)).toContain("sin(gl_FragCoord)");
  });
});
