import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./test/global-setup.ts",
  // Each file has a server of its own. One browser alone leaves a core idle for much of the time.
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  forbidOnly: true,
  use: {
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: ["--disable-quic"] },
  },
});
