import { AxeBuilder } from "@axe-core/playwright";
import { test as base, type BrowserContext, expect, type Page } from "@playwright/test";
import { sharedFile as sharedFileOr } from "../../scripts/shared-file";

export { expect };

interface Fixtures {
  /** Other origins that this test runs itself, and the app may contact: its CouchDB. */
  ownServers: Set<string>;
  /** Holds a context that the test made itself to the same checks as its own. */
  guard: (context: BrowserContext) => void;
  /** A page in a fresh browser profile, as on another device. */
  openProfile: () => Promise<Page>;
}

/** Every test fails if a request leaves the app's origin, or a page logs an error or throws. */
export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  ownServers: ({}, provide) => provide(new Set()),
  guard: async ({ baseURL, ownServers }, provide) => {
    const faults: string[] = [];
    await provide((context) => {
      context.on("request", (request) => {
        const url = new URL(request.url());
        const home = pageOrigin(context) ?? new URL(baseURL!).origin;
        const isOpeningApp = request.isNavigationRequest() && url.hostname === "localhost";
        if (url.protocol !== "data:" && url.origin !== home && !isOpeningApp && !ownServers.has(url.origin))
          faults.push(`Request to ${url.href}`);
      });
      context.on("console", (message) => {
        // The browser's own line for a request that failed. Tests of sync and of offline use cause those.
        const isFailedRequest = message.text().startsWith("Failed to load resource");
        const isOwnFile = message.location().url.startsWith(baseURL!) && /status of 404/.test(message.text());
        if (message.type() === "error" && (!isFailedRequest || isOwnFile)) faults.push(message.text());
      });
      context.on("weberror", (error) => faults.push(`Uncaught: ${error.error().stack}`));
    });
    expect(faults).toEqual([]);
  },
  context: async ({ context, guard }, provide) => {
    guard(context);
    await provide(context);
  },
  openProfile: async ({ browser, guard }, provide) => {
    const contexts: BrowserContext[] = [];
    await provide(async () => {
      const context = await browser.newContext();
      contexts.push(context);
      guard(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** Tests of hosting serve the app from a port of their own. */
function pageOrigin(context: BrowserContext) {
  const url = context
    .pages()
    .find((page) => page.url().startsWith("http://localhost"))
    ?.url();
  return url && new URL(url).origin;
}

export async function expectAccessible(page: Page) {
  // React Aria leaves its announcement of a pending button there for seconds after the button has gone.
  const axe = new AxeBuilder({ page }).exclude("[data-live-announcer]");
  // The app has no frames, so axe needs no second page to join their results, nor the details of what passes.
  const { violations } = await axe
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" | ")}`)).toEqual(
    [],
  );
}

/** A path under ../shared. Where that folder is missing, the test skips and says so. */
export function sharedFile(path: string) {
  return sharedFileOr(path, (note) => test.skip(true, note));
}
