import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser";

// Not the launcher's own port, so that tests can run while someone uses the app.
const port = Number(process.env.CUEBOOK_TEST_PORT ?? 4781);

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL: `http://localhost:${port}/`,
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    timezoneId: "Europe/London",
    actionTimeout: 20_000,
    // Only the tests of offline use need the service worker, and they turn it on.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    launchOptions: launchOptions(),
  },
  webServer: { command: `node dist/cli/cuebook.js --port ${port}`, port },
});
