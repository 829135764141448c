import { defineConfig } from "@playwright/test";
import { launchOptions } from "./chromium.js";

export default defineConfig({
  testDir: "tests",
  reporter: "dot",
  forbidOnly: true,
  // Generous, since no test is about speed.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: { launchOptions, permissions: ["clipboard-read", "clipboard-write"] },
});
