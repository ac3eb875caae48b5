import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import sirv from "sirv";
import { launchOptions } from "../scripts/browser";
import { exportBundle } from "./support/bundles";
import { codeObservation, endLesson, expectTurn, startLesson } from "./support/lesson";
import { previewRoster, saveRoster, studentNames } from "./support/roster";
import { openTab, pickCoder } from "./support/study";
import { expect, expectAccessible, test as base } from "./support/test";

/** The output of `cuebook site`, under a sub-path of a plain file server. */
const test = base.extend<{ site: { url: string; dir: string; requests: string[]; stop: () => void } }>({
  serviceWorkers: "allow",
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  site: async ({}, provide, info) => {
    const dir = info.outputPath("host/lab/cuebook");
    execFileSync(process.execPath, ["dist/cli/cuebook.js", "site", dir]);
    const requests: string[] = [];
    const server = createServer(sirv(info.outputPath("host"), { dev: true })).listen(0, "127.0.0.1");
    server.on("request", ({ url }) => requests.push(url!));
    await once(server, "listening");
    const stop = () => server.close().closeAllConnections();
    await provide({
      url: `http://localhost:${(server.address() as AddressInfo).port}/lab/cuebook/`,
      dir,
      requests,
      stop,
    });
    stop();
  },
});

const check = (page: Page, name: string) => page.getByRole("img", { name });

async function openDemo(page: Page, url: string) {
  await page.goto(url);
  await page.getByRole("link", { name: "Try the classroom demo" }).click();
  await expect(check(page, "Works offline: yes")).toBeVisible({ timeout: 60_000 });
}

test("the site installs from a sub-path and cold-starts with no network @field", async ({
  site,
  guard,
}, info) => {
  const launch = async (offline: boolean) => {
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), {
      ...launchOptions(),
      offline,
    });
    guard(context);
    return context.pages()[0]!;
  };
  const online = await launch(false);
  await openDemo(online, site.url);
  const devtools = await online.context().newCDPSession(online);
  expect(await devtools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  expect(
    site.requests.filter((path) => !path.startsWith("/lab/cuebook/") || path.includes("runtimes")),
  ).toEqual([]);
  const wasm = readdirSync(site.dir, { recursive: true, encoding: "utf8" }).find((path) =>
    /tfjs.*wasm$/.test(path),
  )!;
  const fetchWasm = (page: Page) =>
    page.evaluate(async (path) => (await (await fetch(path)).blob()).size, wasm);
  const wasmBytes = await fetchWasm(online);
  await expect
    .poll(() => online.evaluate(async () => (await (await caches.open("cuebook-runtimes")).keys()).length))
    .toBe(1);
  await devtools.send("Network.clearBrowserCache");
  await online.context().close();
  site.stop();

  const page = await launch(true);
  await page.goto(site.url);
  await page.getByRole("link", { name: /^Classroom demo/ }).click();
  await pickCoder(page, "Observer B");
  await previewRoster(page, studentNames(3));
  await page.getByRole("dialog").getByLabel("Class name").fill("A new class");
  // The demo has no study key, and an observer goes on without one.
  await page.getByLabel("I have checked").check();
  await saveRoster(page);
  await startLesson(page);
  await codeObservation(page, "ENG", "ON");
  await endLesson(page);
  expect((await exportBundle(page)).buffer.length).toBeGreaterThan(1000);
  expect(await fetchWasm(page)).toBe(wasmBytes);
  await page.context().close();
});

test("an update waits until coding ends in every tab @field", async ({ page, context, site }) => {
  await openDemo(page, site.url);
  await startLesson(page, { seconds: 120 });
  await codeObservation(page, "BOR", "OFF");
  const other = await context.newPage();
  await other.goto(site.url);

  const rewrite = (file: string, from: RegExp, to: string) =>
    writeFileSync(join(site.dir, file), readFileSync(join(site.dir, file), "utf8").replace(from, to));
  rewrite("index.html", /<title>Cuebook/, "$& 2");
  rewrite("sw.js", /url:"index.html",revision:"/, "$&2");
  await other.reload();
  await expect(other.getByRole("status")).toContainText("waiting until coding ends");
  await expect(other.getByRole("button", { name: "Update now" })).toBeHidden();
  await other.reload();
  await expect(other).toHaveTitle("Cuebook");
  await expect(page.getByRole("complementary", { name: "Update" })).toBeHidden();
  await codeObservation(page, "ENG", "ON");
  // The demo's third student has no consent.
  await expectTurn(page, 3, 4);

  await endLesson(page);
  await expect(other.getByRole("button", { name: "Update now" })).toBeVisible();
  await expectAccessible(other);
  await other.getByRole("button", { name: "Update now" }).click();
  await expect(other).toHaveTitle("Cuebook 2");
  await expect(page.getByText("updated in another tab")).toBeVisible();
  await expect(page).toHaveTitle("Cuebook");
  await openTab(page, "Set up");
  await expect(page).toHaveTitle("Cuebook 2");
  await expect(page.getByRole("grid", { name: "Students" })).toBeVisible();
});
