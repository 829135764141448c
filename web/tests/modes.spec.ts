import { pageUrl } from "../chromium.js";
import { expect, test } from "./fixtures.ts";

const EVERY_KIND =
  String.fromCharCode(...Array.from({ length: 95 }, (_, index) => index + 32)) + "äĀ北😀";

test("the result follows each keystroke", async ({ app }) => {
  await app.input.pressSequentially("a ");
  await expect(app.result).toHaveValue("a%20");
  await app.input.pressSequentially("&ä");
  await expect(app.result).toHaveValue("a%20%26%C3%A4");
  await expect(app.result).not.toBeEditable();
  await expect(app.status).toBeEmpty();
});

test("whole URLs are fixed line by line, and keep their escapes", async ({ app }) => {
  await app.enter("Encode whole URL", "http://münchen.de/a b?q=%26\n\nhttp://h:99999/\n/ä");
  await expect(app.result).toHaveValue(
    "http://xn--mnchen-3ya.de/a%20b?q=%26\n\nhttp://h:99999/\n/%C3%A4",
  );
  await expect(app.status).toContainText("position 39 (line 3, column 10): The port is not");
});

test("encodeURI is one click away, and so is the way back", async ({ app }) => {
  await app.enter("Encode whole URL", "http://ä.de/%20[1]");
  await app.page.getByRole("checkbox", { name: "encodeURI" }).check();
  await expect(app.result).toHaveValue(encodeURI("http://ä.de/%20[1]"));
  await app.press("Keep existing escapes");
  await expect(app.result).toHaveValue("http://xn--4ca.de/%20%5B1%5D");
});

test("the plus checkbox governs the result and never the table", async ({ app }) => {
  const plus = app.page.getByRole("checkbox", { name: "Read + as a space" });
  await expect(plus).not.toBeChecked();
  await app.enter("Decode", "q=a+b%2Bc");
  await expect(app.result).toHaveValue("q=a+b+c");
  expect(await app.pairs()).toEqual([["q", "a b+c"]]);
  await plus.check();
  await expect(app.result).toHaveValue("q=a b+c");
  expect(await app.pairs()).toEqual([["q", "a b+c"]]);
});

test("the JavaScript sets equal the functions of JavaScript", async ({ app }) => {
  await app.enter("Encode value", EVERY_KIND);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- it is the oracle
  const functions = { component: encodeURIComponent, uri: encodeURI, "js-escape": escape };
  for (const [set, encode] of Object.entries(functions)) {
    await app.choose("Set", set);
    await expect(app.result).toHaveValue(encode(EVERY_KIND));
  }
});

for (const [mode, option, input, result] of [
  ["Encode value", "Line by line", "a b\n\nc/", "a%20b\n\nc%2F"],
  ["Encode value", "Lower-case hex", "ä", "%c3%a4"],
  ["Encode value", "Write a space as +", "1+1 2", "1%2B1+2"],
  ["Encode value", "Leave other scripts readable", "北 京", "北%20京"],
  ["Encode whole URL", "Normalize case and escapes", "HTTP://A.de/%7e%2f", "http://a.de/~%2F"],
  ["Decode", "Repeat until nothing changes", "%252520!", " !"],
  ["Decode", "Leave reserved characters escaped", "%2F%41", "%2FA"],
] as const) {
  test(`the option "${option}"`, async ({ app }) => {
    await app.enter(mode, input);
    await app.tick(option);
    await expect(app.result).toHaveValue(result);
    await expect(app.status).toBeEmpty();
  });
}

test("a set is adjusted by characters or replaced by a class", async ({ app }) => {
  await app.enter("Encode value", "a.b:c~");
  await (await app.option("Also keep")).fill(":");
  await (await app.option("Also escape")).fill("~");
  await expect(app.result).toHaveValue("a.b:c%7E");
  await (await app.option("Regex class to escape")).fill("[^0-9a-zA-Z]");
  await expect(app.result).toHaveValue("a%2Eb:c%7E");
  await (await app.option("Regex class to escape")).fill("[a-");
  await expect(app.status).toContainText("is not an ASCII class");
  await expect(app.result).toHaveValue("");
});

test("each line of a list may have its own charset", async ({ app }) => {
  await app.enter("Decode", "%B1%B1%BE%A9\n%E5%8C%97%E4%BA%AC");
  await app.choose("Charset", "gbk");
  await app.tick("Try UTF-8 before the charset");
  await app.tick("Line by line");
  await expect(app.result).toHaveValue("北京\n北京");
});

test("an option in force has a chip that turns it off", async ({ app }) => {
  await app.enter("Encode value", "北");
  await app.choose("Charset", "gbk");
  await expect(app.result).toHaveValue("%B1%B1");
  await app.press("Charset: gbk");
  await expect(app.result).toHaveValue("%E5%8C%97");
});

test("copy and reuse are exact, even for what a textarea would change", async ({ app }) => {
  await app.enter("Decode", "%EF%BB%BFa%0D%0Ab");
  expect(await app.downloaded()).toBe("\uFEFFa\r\nb");
  expect(await app.copied()).toBe("\uFEFFa\r\nb");
  await app.press("Use as input");
  await app.page.getByRole("radio", { name: "Encode value" }).check();
  await expect(app.result).toHaveValue("%EF%BB%BFa%0D%0Ab");
  await app.press("Clear");
  await expect(app.input).toHaveValue("");
  await expect(app.result).toHaveValue("");
});

test("the builder encodes each pair on its own", async ({ app, page }) => {
  await page.getByText("Build a URL").click();
  await page.getByLabel("Base").fill("https://example.com/a b?k=1#top");
  await page.getByRole("textbox", { name: "Name" }).fill("gone");
  await app.press("Add a pair");
  await page.keyboard.type("q&");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1+1=ä");
  await page.getByRole("button", { name: "Remove" }).first().click();
  await app.press("Inspect this URL");
  await expect(app.result).toHaveValue("https://example.com/a%20b?k=1&q%26=1%2B1%3D%C3%A4#top");
  await page.getByLabel("Base").fill("http://h:x/");
  await expect(page.locator("#built")).toContainText("correct the port");
});

test("each example loads, with no option left over", async ({ app, page }) => {
  await app.choose("Charset", "koi8-r");
  const examples = await page.getByRole("button", { name: /^Try / }).all();
  expect(examples.length).toBeGreaterThan(4);
  for (const example of examples) {
    await example.click();
    await expect(app.input).toHaveValue((await example.getAttribute("data-example")) ?? "");
    await expect(app.result).not.toHaveValue("");
  }
  await app.press("Try a form’s query");
  await expect(app.result).toHaveValue("q=1+1 is 2");
  await expect(page.locator("#chips")).toBeEmpty();
});

test("text typed before the module has started is converted", async ({ page }) => {
  await page.addInitScript(() => {
    document.addEventListener("readystatechange", () => {
      const input = document.querySelector("textarea");
      if (input && document.readyState === "interactive") input.value = "a b";
    });
  });
  await page.goto(pageUrl.href);
  await expect(page.getByLabel("Result")).toHaveValue("a%20b");
});
