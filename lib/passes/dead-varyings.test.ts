import { expect, test } from "vitest";
import { printProgram } from "../ir/print.ts";
import { compiled } from "../testing/compile.ts";

function stages(vertex, fragment, options = {}, required = "") {
  const source = `[require]\nGLSL >= 1.50\n${required}\n[vertex shader]\n${vertex}\n[fragment shader]\n${fragment}\n`;
  return printProgram(compiled(source, { passes: ["dead-varyings"], ...options }));
}

const VERTEX = `in vec4 p; out vec4 a, b;
  void main() { gl_Position = p; gl_PointSize = 2.0; a = cos(p); b = sin(p); }`;
const FRAGMENT = "in vec4 a, b; out vec4 c, unread; void main() { c = a; unread = a; }";

test("an unread input goes, then its output, then the code that computed it", () => {
  expect(stages(VERTEX, FRAGMENT, { passes: [] })).toContain("b = sin(p)");
  expect(stages(VERTEX, FRAGMENT)).not.toMatch(/\bb\b|sin/);
});

test("what is read, built-in outputs and the last stage's outputs stay", () => {
  const text = stages(VERTEX, FRAGMENT);
  for (const kept of ["a = cos(p)", "gl_PointSize = 2.0", "unread = a"]) {
    expect(text).toContain(kept);
  }
});

test("an output that is asked for by name stays", () => {
  expect(stages(VERTEX, FRAGMENT, { keep: ["b"] })).toContain("b = sin(p)");
});

test("stages that are separate programs keep their whole interface", () => {
  const text = stages(VERTEX, FRAGMENT, {}, "SSO ENABLED");
  for (const kept of ["out vec4 b", "b = sin(p)", "in vec4 b"]) expect(text).toContain(kept);
});

test("an output that its own stage reads back is still computed", () => {
  const vertex = "in vec4 p; out vec4 a, b; void main() { b = sin(p); a = b; gl_Position = p; }";
  const text = stages(vertex, FRAGMENT);
  expect(text).toContain("b = sin(p)");
  expect(text).not.toContain("out vec4 b");
});

test("a block goes whole or stays whole", () => {
  const vertex = `in vec4 p; out Used { vec4 a; vec4 b; }; out Unused { vec4 x; } mine;
    void main() { gl_Position = p; a = p; b = cos(p); mine.x = sin(p); }`;
  const fragment = `in Used { vec4 a; vec4 b; }; in Unused { vec4 x; } theirs; out vec4 c;
    void main() { c = a; }`;
  const text = stages(vertex, fragment);
  expect(text).toContain("b = cos(p)");
  expect(text).not.toMatch(/sin|mine|theirs/);
  expect(stages(vertex, fragment, { keep: ["Unused.x"] })).toContain("sin(p)");
});
