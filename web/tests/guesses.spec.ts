import { type App, expect, test } from "./fixtures.ts";

const GBK = "As GBK this reads 北京";

const ENDINGS: Record<string, (app: App) => Promise<void>> = {
  Clear: (app) => app.press("Clear"),
  "a file": (app) => app.open(Buffer.from("x")),
  "a similar text": (app) => app.input.fill("%B1%B1%BE%A8"),
  "typing over it": async (app) => {
    await app.input.press("Control+a");
    await app.input.press("%");
  },
  "pasting over it": async (app) => {
    await app.input.press("Control+a");
    await app.paste("x");
  },
};

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`a guess ends with ${name}, and undo brings it back with its text`, async ({ app }) => {
    await app.enter("Decode", "%B1%B1%BE%A9");
    await app.tick("Undo mojibake");
    await app.press(GBK);
    await end(app);
    await expect(app.chips).toHaveText(["Undo mojibake"]);
    await app.input.press("Control+z");
    await expect(app.result).toHold("北京");
  });
}

test("a guess outlasts an edit, and its chip takes it back", async ({ app }) => {
  await app.enter("Encode value", "a%20b");
  await app.press("Keep existing escapes");
  await app.input.press("!");
  await expect(app.result).toHold("a%20b%21");
  await app.press("Leave %XX as it is for this text");
  await expect(app.result).toHold("a%2520b%21");
});

test("a double click on a hint or a chip is one click", async ({ app, page }) => {
  await app.enter("Decode", "a%25252520b");
  await page.getByRole("button", { name: "Decode again" }).dblclick();
  await expect(app.result).toHold("a%2520b");
  await app.choose("Charset", "koi8-r");
  await app.tick("Undo mojibake");
  await app.chips.first().dblclick();
  await expect(app.chips).toHaveText(["Undo mojibake"]);
});

test("undo brings no guess into another mode", async ({ app, page }) => {
  await app.enter("Decode", "%B1%B1%BE%A9");
  await app.press(GBK);
  await app.press("Clear");
  await page.getByRole("radio", { name: "Encode value" }).check();
  await app.press("Undo");
  await expect(app.input).toHold("%B1%B1%BE%A9");
  await expect(app.chips).toHaveCount(0);
});
