// The three chapters on the register machine.

import { expect, input, replaceIn, sourceCell, test, typeInto } from "./testing/notebook.ts";

test("a phantom dependency appears with allocation, and goes with either pass", async ({
  page,
  open,
}) => {
  await open("phantom-dependencies");
  const [before, after] = [0, 1].map((i) => page.locator("#graphs .pane").nth(i));
  await expect(before.locator(".is-phantom")).toHaveCount(0);
  await expect(after.locator(".is-phantom")).toHaveText("3 waits for 1: a phantom");

  for (const pass of ["2011 scan", "dataflow"]) {
    await page.getByRole("radio", { name: pass }).check();
    await expect(after).toContainText("No phantom dependency");
    await expect(after.locator(".is-phantom")).toHaveCount(0);
    await page.getByRole("radio", { name: "Leave them" }).check();
    await expect(after.locator(".is-phantom")).toHaveCount(1);
  }

  const listing = input(page, "listing");
  await typeInto(listing, "SIN TEMP[0], IN[0]\nCOS OUT[0], TEMP[0]\nMOV OUT[1], TEMP[7]");
  await expect(after).toContainText("1 phantom dependency: 1 → 3");
  await typeInto(listing, "SIN TEMP[0]");
  await expect(listing).toContainText("expected a register or a number");
  await expect(after).toContainText("1 phantom dependency: 1 → 3");

  const [scan, dataflow] = [0, 1].map((i) => page.locator("#runs .run-verdict").nth(i));
  await expect(scan).toHaveText("Wrong: result = 0");
  await expect(dataflow).toHaveText("Right: result = 18");
  await expect(input(page, "shader")).toContainText("may be read before it is written");
  await page.locator("#inputs input").fill("3");
  await expect(dataflow).toHaveText("Right: result = 11");
  await replaceIn(sourceCell(page, "lib/backend/written.ts"), "sweep(null);", "");
  await expect(dataflow).toHaveText("Wrong: result = 0");
});

test("a register loses its parent, and a product is fused only while its operands last", async ({
  page,
  open,
}) => {
  await open("parent-instr");
  await expect(page.locator("#figure")).toContainText("glow_2: can be skipped");
  await replaceIn(input(page, "shader"), "float glow;", "float glow = 0.0;");
  await expect(page.locator("#figure")).toContainText("glow_3: one of several writes");

  const fused = page.locator("#fused");
  await expect(fused).toContainText("refused: operand overwritten");
  await expect(fused.locator(".tone-added")).toHaveCount(1);
  await replaceIn(input(page, "sum"), /(x \+= 1.0;)(\s+)(sum \+= product;)/, "$3$2$1");
  await expect(fused.locator(".tone-added")).toHaveCount(2);
  await expect(fused).not.toContainText("refused");
});

test("predicate analysis saves a register, and a value that both sides need cannot share", async ({
  page,
  open,
}) => {
  await open("predication");
  const [plain, analysed] = [0, 1].map((i) => page.locator("#graphs .pane").nth(i));
  await expect(plain).toContainText("4 registers");
  await expect(analysed).toContainText("3 registers");
  await expect(analysed.locator(".is-disjoint", { hasText: "shade" })).not.toHaveCount(0);

  await replaceIn(input(page, "shader"), "c * c", "c * shade");
  await expect(analysed.locator(".is-disjoint", { hasText: "shade" })).toHaveCount(0);
  await expect(analysed).toContainText("4 registers");
});
