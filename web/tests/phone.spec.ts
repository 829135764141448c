import type { Locator } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

test.use({ viewport: { width: 360, height: 560 }, hasTouch: true, isMobile: true });

test("each button is 44 px high", async ({ app, page }) => {
  await app.choose("Charset", "euc-kr");
  await app.enter("Decode", "/a%2520?u=%2Fa%3Fb%3D1&v=% % % % % %");
  for (const button of await page.getByRole("button").all()) {
    expect((await button.boundingBox())?.height).toBeGreaterThanOrEqual(44);
  }
});

test("a new error is brought into view", async ({ app }) => {
  await app.option("Charset");
  await app.enter("Decode", "50%zz");
  await expect(app.status).toBeInViewport({ ratio: 1 });
});

test("a bad field is marked, and says why beside itself", async ({ app }) => {
  const field = await app.option("Also keep");
  await field.fill("ä");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(field).toHaveAccessibleDescription(/ä/);
  await expect(field).toBeInViewport();
});

test("nothing moves under the finger", async ({ app, page }) => {
  const tap = async (target: Locator, watched = target) => {
    await target.evaluate((it) => it.scrollIntoView({ block: "center" }));
    const before = await watched.boundingBox();
    await target.tap();
    const after = await watched.boundingBox();
    expect([after?.x, after?.width]).toEqual([before?.x, before?.width]);
    expect(Math.abs((after?.y ?? 0) - (before?.y ?? 0))).toBeLessThan(1);
  };
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await app.enter("Decode", "/?a=%2520&b=%zz&c=1");
  await tap(button("Remove b"), button("Remove a"));
  await tap(await app.option("Repeat until nothing changes"));
  await tap(await app.option("Repeat until nothing changes"));
  await tap(button("Copy"));
  await tap(button("Use as input"));
});
