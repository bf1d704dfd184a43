import { expect, test } from "vitest";
import { effectOf, mainOf } from "./testing/effect.ts";

const STRUCTS = "struct P { float a; vec2 b; }; struct Q { P p[2]; int n; };";
const split = (body, arrays, pass = "split") => effectOf([pass], mainOf(body, STRUCTS), { arrays });
const AGGREGATE = /\[|Access|Update|\b[PQ]\b/;
const COPIED = "float a[2] = float[2](v.x, v.y); float b[2] = a; o = vec4(b[0], b[1], 0, 0);";

for (const arrays of ["memory", "update"]) {
  test.each([
    ["written part by part", "float a[2]; a[0] = v.x; a[1] = v.y; o = vec4(a[0] + a[1]);"],
    ["built and copied whole", COPIED],
    [
      "nested",
      "P p = P(v.x, v.yz); Q q = Q(P[2](p, p), 1); q.p[1].b.y = 2.0; Q r = q; o = r.p[1].b.xyxy;",
    ],
    [
      "changed in a loop",
      "P p = P(1.0, v.xy); for (int i = 0; i < u.x; i++) p.b += p.a; o = p.b.xyxy;",
    ],
    [
      "built from its own parts",
      "float a[2] = float[2](v.x, v.y); a = float[2](a[1], a[0]); o = vec4(a[0], a[1], 0, 0);",
    ],
  ])(`with arrays in ${arrays}, one that is %s is split`, (_, body) => {
    const { before, after } = split(body, arrays);
    expect(before).toMatch(AGGREGATE);
    expect(after).not.toMatch(AGGREGATE);
  });

  test(`with arrays in ${arrays}, a variable index keeps an array whole`, () => {
    const body =
      "float a[2]; a[0] = v.x; a[1] = v.y; for (int i = 0; i < u.x; i++) a[0] += 1.0; o = vec4(a[u.x & 1]);";
    const { before, after } = split(body, arrays);
    expect(after).toBe(before);
  });
}

test("an array that is split can be copied to and from one that is not", () => {
  const { after } = split(
    "float a[2] = float[2](v.x, v.y); float b[2] = a; b[u.x & 1] = 3.0; float c[2] = b; o = vec4(c[0], c[1], 0, 0);",
    "memory",
  );
  expect(after.match(/float\[2\] \w+/g)).toEqual(["float[2] b"]);
});

test("splitting stops at its budget", () => {
  const { before, after, reasons } = split(
    `float a[64], b[64]; ${"a = b; b = a;".repeat(150)} o = v;`,
    "memory",
  );
  expect(after).toBe(before);
  expect(reasons).toContain("budget");
});

test("the old rule gives up at a copy of the whole, and at nothing else", () => {
  const { before, after } = split(COPIED, "memory", "split-without-copies");
  expect(after).toBe(before);
  const parts = "float a[2]; a[0] = v.x; a[1] = v.y; o = vec4(a[0] + a[1]);";
  expect(split(parts, "memory", "split-without-copies").after).not.toMatch(AGGREGATE);
});

test("a part that is passed to a call that stays is passed through a temporary", () => {
  const source = mainOf(
    "float a[2]; a[0] = v.x; twice(a[0]); o = vec4(a[0]);",
    "void twice(inout float x) { x *= 2.0; }",
  );
  expect(effectOf(["split"], source).after).toMatch(/twice\(inout arg\)/);
});
