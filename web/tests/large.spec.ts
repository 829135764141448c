import { type App, expect, test } from "./fixtures.ts";

/** Makes the text in the page, since sending megabytes to it is slow. */
async function paste(app: App, piece: string, repeats: number): Promise<void> {
  await app.input.evaluate(
    (area, { piece, repeats }) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", piece.repeat(repeats));
      area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    },
    { piece, repeats },
  );
}

test("a long text is shown in part, and converted, edited and handed out whole", async ({
  app,
  page,
}) => {
  const text = "a😀 ".repeat(100_000).slice(1);
  await app.enter("Encode value", text);
  await expect(page.getByText("Only the start is shown")).toHaveCount(2);
  expect((await app.input.inputValue()).length).toBeLessThan(text.length);
  expect((await app.downloaded()) === encodeURIComponent(text)).toBe(true);

  await app.input.press("Control+Home");
  await page.keyboard.type("&");
  expect((await app.copied()) === encodeURIComponent("&" + text)).toBe(true);
});

test("the cut between what is shown and the rest splits no character", async ({ app }) => {
  await app.enter("Encode value", "a" + "😀".repeat(50_000));
  expect((await app.input.inputValue()).isWellFormed()).toBe(true);
});

test("to select all of a long text is to select its hidden rest too", async ({ app, page }) => {
  await paste(app, "a b\r\n", 100_000);
  await app.input.press("Control+a");
  await app.input.press("Control+c");
  expect(await page.evaluate(async () => (await navigator.clipboard.readText()).length)).toBe(
    400_000,
  );
  await page.keyboard.type("c d");
  await expect(app.result).toHaveValue("c%20d");
});

test("a million faults are counted", async ({ app }) => {
  await app.enter("Decode", "");
  await paste(app, "% ", 1_000_000);
  await expect(app.status).toContainText("Error: And 999996 more");
});

test("a fault far into a list has its position", async ({ app }) => {
  await app.enter("Decode", "");
  await app.tick("Line by line");
  await app.open(Buffer.from("😀%20\n".repeat(50_000) + "a%\n%21\n"));
  await expect(app.status).toContainText("position 250002 (line 50001, column 2)");
  expect((await app.downloaded()) === "😀 \n".repeat(50_000) + "a%\n!\n").toBe(true);
});

test("of a million pairs the first are listed", async ({ app, page }) => {
  await paste(app, "a=1&", 1_000_000);
  await expect(page.getByText("Only the first pairs are shown")).toBeVisible();
  expect(await app.pairs()).toHaveLength(1000);
});

test("the limit counts bytes, and the page recovers from it", async ({ app }) => {
  await paste(app, "北", Math.floor(2 ** 26 / 3) + 1);
  await expect(app.status).toContainText("limit of 64 MiB");
  await expect(app.result).toHaveValue("");
  await app.input.fill("a b");
  await expect(app.result).toHaveValue("a%20b");
});

const LONG = "a".repeat(60_000);

for (const key of ["Delete", "x", "Control+x"]) {
  test(`the rest goes with a note, and Undo brings it back after ${key}`, async ({ app, page }) => {
    await paste(app, LONG, 1);
    await app.input.press("Control+a");
    await app.input.press(key);
    await expect(page.getByText("50,000 characters that were not shown are deleted")).toBeVisible();
    await app.input.press("Control+z");
    await expect(page.getByText("50,000 more characters follow")).toBeVisible();
    await expect(app.result).toHaveValue(LONG);
  });
}

test("to type into an emptied start keeps the rest", async ({ app, page }) => {
  await paste(app, LONG, 1);
  await app.input.press("Control+Home");
  for (const key of ["ArrowRight", "Control+Shift+End", "Delete", "Backspace", "x"]) {
    await page.keyboard.press(key);
  }
  await expect(app.result).toHaveValue("x" + LONG.slice(10_000));
});

for (const button of ["Try a link", "Clear"]) {
  test(`Undo brings back what "${button}" replaced`, async ({ app, page }) => {
    for (const text of ["mine", LONG]) {
      await app.input.fill(text);
      await app.press(button);
      await expect(app.input).not.toHaveValue(text.slice(0, 10_000));
      await page.keyboard.press("Control+z");
      await expect(app.input).toHaveValue(text.slice(0, 10_000));
      expect((await app.downloaded()) === text).toBe(true);
    }
  });
}
