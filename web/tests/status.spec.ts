import { expect, test } from "./fixtures.ts";

test("a broken escape is highlighted and explained, and the rest is decoded", async ({ app }) => {
  await app.enter("Decode", "caf%C3%A9 50%zz %21");
  await expect(app.result).toHaveValue("café 50%zz !");
  await expect(app.status).toContainText("Error at position 13: A % that starts no escape");
  await expect(app.highlights).toHaveText(["%"]);
});

test("positions count characters, and select the fault", async ({ app }) => {
  await app.enter("Decode", "😀é😀 %FF!");
  await expect(app.highlights).toHaveText(["%FF"]);
  await app.press("position 5");
  await app.page.keyboard.type("%41");
  await expect(app.result).toHaveValue("😀é😀 A!");
});

test("faults after the first few are counted", async ({ app }) => {
  await app.enter("Decode", "% ".repeat(10));
  await expect(app.status).toContainText("And 6 more");
  await expect(app.highlights).toHaveCount(10);
});

for (const [mode, input, hint, result] of [
  ["Decode", "%B1%B1%BE%A9%B4%F3%D1%A7", "As GBK this reads 北京大学", "北京大学"],
  ["Decode", "a%2520b", "Decode again", "a b"],
  ["Decode", "%u4E2D%E9", "Read as JavaScript escape()", "中é"],
  ["Decode", "caf%C3%83%C2%A9", "Repair mojibake", "café"],
  ["Decode", "a%E2%80%8B%62", "Keep them escaped", "a%E2%80%8Bb"],
  ["Encode value", "a%20b c", "Keep existing escapes", "a%20b%20c"],
  ["Encode value", "a%20b", "Decode it instead", "a b"],
  ["Encode value", "a b\nc", "Encode line by line", "a%20b\nc"],
  ["Encode whole URL", "/?a=1&amp;b=2", "Read &amp; as &", "/?a=1&b=2"],
] as const) {
  test(`the hint "${hint}" applies only when pressed`, async ({ app }) => {
    await app.enter(mode, input);
    await expect(app.result).not.toHaveValue(result);
    await app.status.getByRole("button", { name: hint }).click();
    await expect(app.result).toHaveValue(result);
    await expect(app.status).toBeEmpty();
  });
}

test("escapes that a fault kept are not taken for another layer", async ({ app }) => {
  await app.enter("Decode", "%FF%20x");
  await expect(app.status).toContainText("not UTF-8");
  await expect(app.status).not.toContainText("Decode again");
});

test("a second layer in another charset is still offered", async ({ app }) => {
  await app.enter("Decode", "%25B1%25B1%25BE%25A9%25B4%25F3%25D1%25A7");
  await app.press("Decode again");
  await expect(app.status).toContainText("As GBK this reads 北京大学");
});

test("a charset left over from an earlier input is questioned", async ({ app }) => {
  await app.choose("Charset", "windows-1251");
  await app.enter("Decode", "%D0%B4%D0%B0");
  await app.press("As UTF-8 this reads да");
  await expect(app.result).toHaveValue("да");
});

test("text that is already encoded gets a warning, and is encoded all the same", async ({
  app,
}) => {
  await app.enter("Encode value", "a%20b");
  await expect(app.status).toContainText("already encoded");
  await expect(app.result).toHaveValue("a%2520b");
});

test("a character that the charset lacks is an error with a way out", async ({ app }) => {
  await app.choose("Charset", "windows-1251");
  await app.tick("Line by line");
  await app.enter("Encode value", "да\nя😀\nb");
  await expect(app.result).toHaveValue("%E4%E0\n\nb");
  await expect(app.status).toContainText("Error at position 5 (line 2, column 2)");
  await app.press("Send it as a browser would");
  await expect(app.result).toHaveValue("%E4%E0\n%FF%26%23128512%3B\nb");
});

test("a lone surrogate gets a message and no U+FFFD", async ({ app }) => {
  await app.input.evaluate((area: HTMLTextAreaElement) => {
    area.value = "😀a\uD83Db";
    area.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect(app.status).toContainText("Error at position 3: A lone surrogate, U+D83D");
  await expect(app.result).toHaveValue("");
});
