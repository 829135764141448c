// The browser is the oracle: what it sends from a page in some charset is what urlesc must write.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

/** Each has text of its charset, awkward bytes (a trail byte `\`, a one-byte `€`), and a gap. */
const TEXTS = {
  gbk: "北京大学 €乗 a+b&c 😀",
  shift_jis: "表示ソフト ｶﾅ¥‾ a+b&c 한",
  "windows-1251": "Привет, ёж № a+b&c 北",
};

/** The request targets that arrive when a form is sent and a link is followed. */
async function sentBy(page: Page, charset: string, text: string, href: string): Promise<string[]> {
  // As character references, so that the page is the same bytes in any charset.
  const html = (text: string) => text.replace(/./gu, (it) => `&#${it.codePointAt(0) ?? 0};`);
  const body = `<form action="/sent"><input name="q" value="${html(text)}"><button>Send</button></form>
    <a href="${html(href)}">Follow</a>`;
  const targets: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    if (url.startsWith("/sent")) targets.push(url);
    response.writeHead(200, { "content-type": `text/html; charset=${charset}` }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.getByRole("button").click();
    await page.waitForURL(/\/sent\?/);
    await page.getByRole("link").click();
    await page.waitForURL(/\/sent\//);
    return targets;
  } finally {
    server.close().closeAllConnections();
  }
}

for (const [charset, text] of Object.entries(TEXTS)) {
  test(`a form and a link in ${charset} send the bytes that urlesc writes`, async ({
    app,
    context,
  }) => {
    const href = `/sent/${text}?q=${text}`;
    const other = await context.newPage();
    const [form = "", link = ""] = await sentBy(other, charset, text, href);
    await other.close();

    await app.choose("Charset", charset);
    await app.choose("Set", "form");
    await app.enter("Encode value", text);
    await app.tick("Missing characters as &#N;");
    expect(`/sent?q=${await app.copied()}`).toBe(form);

    // Browsers leave a trail byte `\` raw in a query, where RFC 3986 has no place for it.
    await app.enter("Encode whole URL", href);
    await expect(app.result).toHold(link.replaceAll("\\", "%5C"));
  });
}
