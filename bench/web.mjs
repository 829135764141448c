// Times the built web page in Chromium and prints Markdown tables. Run scripts/build-web first.

import { statSync } from "node:fs";
import { chromium, launchOptions, pageUrl } from "../web/chromium.js";

const ROUNDS = 5;
const LARGE = 10_000_000;
const TEXTS = {
  "English prose": "The quick brown fox, who was late, jumped over the lazy dog's gate. ",
  URLs: "https://example.com/search/results?q=red+fox&page=2&lang=en-GB#top\n",
  Chinese: "北京大学创办于1898年，初名京师大学堂。",
};

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const ms = (time) => `${time.toFixed(0)} ms`;
const fitting = (piece, bytes) => Math.floor(bytes / Buffer.byteLength(piece));

function printTable(titles, rows) {
  const lines = [titles, titles.map(() => "---"), ...rows];
  console.log(lines.map((cells) => `| ${cells.join(" | ")} |\n`).join(""));
}

async function withPage(mode, use) {
  const page = await browser.newPage();
  await page.goto(pageUrl.href);
  if (mode) await page.getByRole("radio", { name: mode }).check();
  const outcome = await use(page);
  await page.close();
  return outcome;
}

/** From the start of navigation to the load event, before which the page has started. */
async function timeToUsable(page) {
  await page.getByRole("textbox", { name: "Input" }).fill("a b");
  if ((await page.getByLabel("Result").inputValue()) !== "a%20b") throw new Error("not usable");
  return page.evaluate(() => performance.getEntriesByType("navigation")[0].loadEventEnd);
}

/** Runs in the page. Gives it a text as an insertion does, with no clipboard in the way. */
function installInsert() {
  window.insert = (data) => {
    const area = document.getElementById("input");
    area.select();
    const event = new InputEvent("beforeinput", { data, cancelable: true });
    const start = performance.now();
    if (area.dispatchEvent(event)) {
      area.value = data;
      area.dispatchEvent(new Event("input"));
    }
    return performance.now() - start;
  };
}

/** Runs in the page. Times one whole update, and the built-in function on the same text. */
async function race({ piece, repeats, isDecoding, rounds }) {
  const builtIn = isDecoding ? decodeURIComponent : encodeURIComponent;
  // By way of bytes, so that the string is flat, as a pasted one is.
  const text = new TextDecoder().decode(new TextEncoder().encode(piece.repeat(repeats)));
  const times = { page: [], builtIn: [] };
  let expected;
  for (let round = 0; round < rounds; round++) {
    window.insert(text);
    // Setting an option converts the text again, and moves none of it through an event.
    const start = performance.now();
    document.getElementById("set").dispatchEvent(new Event("input", { bubbles: true }));
    const middle = performance.now();
    expected = builtIn(text);
    times.page.push(middle - start);
    times.builtIn.push(performance.now() - middle);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { times, expectedLength: new TextEncoder().encode(expected).length };
}

async function throughput(name, mode) {
  const isDecoding = mode === "Decode";
  const piece = isDecoding ? encodeURIComponent(TEXTS[name]) : TEXTS[name];
  return withPage(mode, async (page) => {
    await page.evaluate(installInsert);
    await page.locator("#set").evaluate((select) => (select.value = "component"));
    const job = { piece, repeats: fitting(piece, LARGE), isDecoding, rounds: ROUNDS };
    const { times, expectedLength } = await page.evaluate(race, job);
    const note = await page.locator("#result-note").textContent();
    if (!note.includes(expectedLength.toLocaleString("en"))) throw new Error(`wrong: ${note}`);
    return [`${mode}: ${name}`, ms(median(times.page)), ms(median(times.builtIn))];
  });
}

/** The longest time between frames while keys are pressed, and in the pause after them. */
async function stalls(name, mode, piece, bytes) {
  return withPage(mode, async (page) => {
    await page.evaluate(installInsert);
    const job = [piece, fitting(piece, bytes)];
    await page.evaluate(([piece, repeats]) => window.insert(piece.repeat(repeats)), job);
    await page.getByRole("textbox", { name: "Input" }).press("Control+Home");
    await page.waitForTimeout(300);
    await page.evaluate(() => {
      let last = performance.now();
      window.gaps = [];
      requestAnimationFrame(function frame() {
        window.gaps.push(-last + (last = performance.now()));
        requestAnimationFrame(frame);
      });
    });
    const longest = () => page.evaluate(() => Math.max(...window.gaps.splice(0)));
    await page.keyboard.type("typing here", { delay: 60 });
    const whileTyping = await longest();
    await page.waitForTimeout(700);
    return [`${mode}: ${name}`, ms(whileTyping), ms(await longest())];
  });
}

const browser = await chromium.launch(launchOptions);
console.log(`Chromium ${browser.version()}; medians of ${ROUNDS} rounds.\n`);

const starts = [];
while (starts.length < ROUNDS) starts.push(await withPage(null, timeToUsable));
printTable(
  ["File size", "Time to usable"],
  [[`${statSync(pageUrl).size.toLocaleString("en")} bytes`, ms(median(starts))]],
);

const races = [];
for (const mode of ["Encode value", "Decode"]) {
  for (const name of Object.keys(TEXTS)) races.push(await throughput(name, mode));
}
printTable(
  ["10 MB of input", "The page, whole update", "`encodeURIComponent` or `decodeURIComponent`"],
  races,
);

printTable(
  ["Longest frame (17 ms at best)", "While typing", "In the pause after"],
  [
    await stalls("one URL", "Decode", TEXTS.URLs, TEXTS.URLs.length),
    await stalls("45 kB of URLs, shown whole", "Encode whole URL", TEXTS.URLs, 45_000),
    await stalls("10 MB of prose", "Encode value", TEXTS["English prose"], LARGE),
    await stalls("10 MB of URLs", "Encode whole URL", TEXTS.URLs, LARGE),
    await stalls("a million faults", "Decode", "%FF %zz ", 4_000_000),
    await stalls("60 MB of prose", "Encode value", TEXTS["English prose"], 6 * LARGE),
  ],
);
await browser.close();
