// The notebook engine, on the notebooks of e2e/fixtures.

import {
  expect,
  expectNoCellErrors,
  FIXTURES,
  input,
  replaceIn,
  settled,
  sourceCell,
  test,
  textOf,
  typeInto,
} from "./testing/notebook.ts";

const WORDS = "e2e/fixtures/words.ts";
const totals = (page) => page.locator("main > p").first().locator(".inline-cell");

test.describe("a page", () => {
  test.beforeEach(({ open }) => open("counting", { directory: FIXTURES }));

  test("follows an input, shows its diagnostics as text, and keeps what was typed", async ({
    page,
  }) => {
    const shader = input(page, "shader");
    await expect(totals(page)).toHaveText(["16", "16"]);
    await expect(page.locator("#imports .cell-output")).toHaveText(/shader: uniform bool c;/);

    await typeInto(shader, "one\ntwo @ three");
    await expect(totals(page)).toHaveText(["3", "3"]);
    await expect(shader.locator(".diagnostics")).toHaveText(
      "Line 2, column 5 error: <b>@</b> is not a word",
    );
    await expect(shader.locator(".mark-error-word")).toHaveText("@");

    await shader.getByRole("combobox").selectOption("Nothing");
    expect(await textOf(shader)).toBe("void main() {}");
    await expect(shader.locator(".diagnostics")).toBeEmpty();
    await shader.getByRole("combobox").selectOption("Your text");
    expect(await textOf(shader)).toBe("one\ntwo @ three");

    await page.getByRole("button", { name: "Use two words" }).click();
    await expect(totals(page)).toHaveText(["2", "2"]);
  });

  test("marks code with no editor loaded, and follows the store", async ({ page }) => {
    await expect(input(page, "shader").locator(".mark-current")).toHaveText("uniform");
    await expect(sourceCell(page, WORDS, "count").locator(".mark-current")).toContainText(
      "trace?.(",
    );
    await page.getByRole("slider", { name: "Step" }).press("ArrowRight");
    await expect(input(page, "shader").locator(".mark-current")).toHaveText("bool");
    expect(await page.evaluate("phibook.page.store.get().widgets")).toEqual({ step: 1 });
    await expect(page.locator('script[src*="editor"], script[src*="authoring"]')).toHaveCount(0);

    const edits = await page.evaluate((file) => {
      const { files, store } = phibook.page;
      const edits = { [file]: files[file].replace("total += 1", "total += 10") };
      store.replace({ inputs: { shader: "a b c" }, widgets: { step: 2 }, edits });
      return edits;
    }, WORDS);
    await expect(totals(page)).toHaveText(["30", "3"]);
    await expect(page.locator("#twice .cell-output")).toHaveText("Twice the step is 4.");
    await expect(page.locator(".source.edited")).toHaveAttribute("data-symbol", "count");
    expect(await page.evaluate("phibook.page.store.get().edits")).toEqual(edits);
  });

  test("runs edits to two parts of a file, with trace lines that follow them", async ({ page }) => {
    const [split, count] = [sourceCell(page, WORDS, "split"), sourceCell(page, WORDS, "count")];
    await expect(page.locator("#events .cell-output")).toContainText(`uniform ${WORDS}:14`);
    await replaceIn(count, "total += 1", "total += 2");
    await expect(totals(page)).toHaveText(["32", "16"]);
    await replaceIn(
      split,
      "  return text.split(/[^a-z]+/i)",
      '  // One more line.\n  return ["x"]',
    );
    await expect(totals(page)).toHaveText(["2", "16"]);
    await expect(page.locator("#events .cell-output")).toHaveText(`x ${WORDS}:15`);
    await expect(count.locator(".mark-current")).toContainText("trace?.(");

    await count.getByRole("button", { name: "Reset" }).click();
    await expect(totals(page)).toHaveText(["1", "16"]);
    await split.getByRole("button", { name: "Reset" }).click();
    await expect(totals(page)).toHaveText(["16", "16"]);
    expect(await page.evaluate("phibook.page.store.get().edits")).toEqual({});
  });

  test("says in a source cell that its edit does not parse, throws or never ends", async ({
    page,
  }) => {
    const count = sourceCell(page, WORDS, "count");
    const original = await textOf(count);
    await typeInto(count, original.replace("total += 1", "total += "));
    await expect(count.locator(".diagnostics")).toContainText(
      "Line 15, column 14 error: Unexpected token",
    );
    await expect(totals(page)).toHaveText(["16", "16"]);

    await typeInto(count, original.replace("total += 1", "missing()"));
    await expect(count.locator(".diagnostics")).toContainText(
      "Line 15 error: ReferenceError: missing",
    );

    await typeInto(count, original.replace("total += 1", "while (true) {}"));
    await expect(count.locator(".diagnostics")).toContainText("so it was stopped");
    await expect(page.getByRole("alert")).toContainText("did not return within 5 s");

    await count.getByRole("button", { name: "Reset" }).click();
    await expectNoCellErrors(page);
    await expect(count.locator(".diagnostics")).toBeEmpty();
    await expect(totals(page)).toHaveText(["16", "16"]);
  });

  test("runs a job with progress, and ends one that is cancelled or silent", async ({ page }) => {
    const outcomes = await page.evaluate(async () => {
      const { runJob } = phibook.page;
      const seen = [];
      const onProgress = (value) => seen.push(value);
      seen.push(await runJob("countUpTo", [2], { onProgress }));
      await runJob("reportThenHang", [], { onProgress, timeLimit: 1000 }).catch(({ name }) =>
        seen.push(name),
      );
      const cancel = new AbortController();
      const options = { signal: cancel.signal, onProgress: () => cancel.abort() };
      await runJob("reportThenHang", [], options).catch(({ name }) => seen.push(name));
      return seen;
    });
    expect(outcomes).toEqual([1, 2, "done", "about to hang", "TimeoutError", "AbortError"]);
  });

  test("updates the figures in the window before the others", async ({ page }) => {
    await page.setViewportSize({ width: 1440, height: 300 });
    const orderWhenAt = async (id, text) => {
      await page.locator(id).scrollIntoViewIfNeeded();
      await settled(page);
      return page.evaluate(`(async () => {
        const order = [];
        const watcher = new MutationObserver((changes) =>
          order.push(...changes.map(({ target }) => target.parentElement.id)));
        for (const output of document.querySelectorAll(":is(#events, #total) > .cell-output")) {
          watcher.observe(output, { childList: true });
        }
        phibook.page.inputs.shader.setText("${text}");
        await phibook.page.settled();
        return order;
      })()`);
    };
    expect(await orderWhenAt("#events", "one two")).toEqual(["events", "total"]);
    expect(await orderWhenAt("#total", "one two three")).toEqual(["total", "events"]);
  });

  test("takes a new cell, drops its stale calls, and downloads as Markdown", async ({ page }) => {
    await page.getByRole("button", { name: "Add a cell" }).click();
    const cell = page.locator("#added-1");
    await expect(cell.locator(".cell-output")).toHaveText("2");
    await expect(cell.locator(".cm-content")).toBeFocused();
    await page.keyboard.press("ControlOrMeta+a");
    const code =
      "shader, (await Promise.all(Array.from({ length: step ? 1 : 500 }, () => compiler.slowly())))[0]";
    await page.keyboard.insertText(code);
    await page.keyboard.press("Shift+Enter");
    await expect(cell.locator(".cell-output")).toHaveAttribute("aria-busy");
    await page.getByRole("slider", { name: "Step" }).press("ArrowRight");
    await settled(page);
    expect(Number(await cell.locator(".cell-output").textContent())).toBeLessThan(500);

    await page.getByRole("button", { name: "Use two words" }).click();
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download as Markdown" }).click();
    const markdown = (await (await (await downloading).createReadStream()).toArray()).join("");
    expect(markdown).toContain("```glsl name=shader\none two\n```");
    expect(markdown).toContain(`\`\`\`ts echo\n${code}\n\`\`\``);

    await cell.getByRole("button", { name: "Remove" }).click();
    await expect(cell).toHaveCount(0);
  });
});

test("a cell that throws or loops shows that, and the others live on", async ({ page, open }) => {
  await open("failing", { directory: FIXTURES });
  const output = (id) => page.locator(`#${id} .cell-output`);
  await typeInto(input(page, "command"), "throw");
  await expect(output("thrower")).toHaveText("This cell failed: TypeError: <i>no</i> good");
  await expect(output("reader")).toContainText("Waiting for a cell that failed");
  await expect(output("bystander")).toHaveText("THROW");
  await typeInto(input(page, "command"), "loop");
  await expect(output("thrower")).toContainText("A loop ran for more than 2 s");
  await typeInto(input(page, "command"), "ok");
  await expectNoCellErrors(page);
  await expect(output("reader")).toHaveText("2");
});
