import { execFileSync } from "node:child_process";
import type { Browser } from "@playwright/test";
import { sum } from "d3-array";

/** Of the page's and the graphics processes. Workers live in their page's, so their wasm heaps count. */
export async function residentMegabytes(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const ids = processInfo.filter(({ type }) => /renderer|GPU/.test(type)).map(({ id }) => id);
  const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()]).toString().split("\n");
  return Math.round(sum(kilobytes, Number) / 1024);
}
