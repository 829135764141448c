import { expect, test } from "./fixtures.ts";

const SAVED = "\uFEFF/a b\r\n/ä\r\n";

for (const [encoding, bytes] of Object.entries({
  "UTF-8": Buffer.from(SAVED),
  "UTF-16LE": Buffer.from(SAVED, "utf16le"),
  "UTF-16BE": Buffer.from(SAVED, "utf16le").swap16(),
})) {
  test(`a file in ${encoding} with a mark and CRLF reads like a clean one`, async ({ app }) => {
    await app.enter("Encode value", "");
    await app.open(bytes);
    await expect(app.result).toHaveValue("%2Fa%20b%0A%2F%C3%A4%0A");
    await app.press("Encode line by line");
    expect(await app.downloaded()).toBe("%2Fa%20b\n%2F%C3%A4\n");
  });
}

test("a file that is not UTF-8 is refused, and leaves no earlier result", async ({ app }) => {
  await app.enter("Encode value", "earlier");
  await app.open(Buffer.from("café", "latin1"));
  await expect(app.status).toContainText("The file is not UTF-8");
  await expect(app.result).toHaveValue("");
  await app.open(Buffer.from("abc", "utf16le"));
  await expect(app.status).toContainText("UTF-16 without a byte-order mark");
});

test("a dropped file is opened, unless it is past the limit", async ({ app, page }) => {
  const drop = async (repeats: number) => {
    const dataTransfer = await page.evaluateHandle((repeats) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["a ".repeat(repeats)], "a.txt"));
      return transfer;
    }, repeats);
    await app.input.dispatchEvent("drop", { dataTransfer });
  };
  await drop(2);
  await expect(app.result).toHaveValue("a%20a%20");
  await drop(2 ** 25 + 1);
  await expect(app.status).toContainText("limit of 64 MiB; the urlesc command");
});

test("a lone CR in a file is a line end", async ({ app }) => {
  await app.open(Buffer.from("a\rb"));
  await expect(app.result).toHaveValue("a%0Ab");
});

test("a file is shown from its start", async ({ app }) => {
  await app.open(Buffer.from("line\n".repeat(500)));
  await expect(app.input).toBeFocused();
  await expect(app.input).toHaveJSProperty("selectionEnd", 0);
  await expect(app.input).toHaveJSProperty("scrollTop", 0);
});
