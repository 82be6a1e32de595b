import { defineConfig } from "@playwright/test";
import { browserLaunchOptions } from "./scripts/browser";

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  retries: 0,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    launchOptions: browserLaunchOptions(),
  },
  projects: [
    { name: "e2e", testDir: "e2e", testMatch: /[\\/]e2e[\\/][^\\/]+\.spec\.ts$/ },
    // These need a real model, so `npm test` leaves them out.
    { name: "live", testDir: "e2e/live", testMatch: "*.spec.ts" },
    // These install the package from scratch, which needs the npm registry.
    { name: "install", testDir: "e2e/install", testMatch: "*.spec.ts", workers: 1 },
  ],
});
