import { readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { sum } from "d3-array";

export interface Memory {
  /** Heaps, those of workers and WebAssembly included. */
  heapMb: number;
  /** Mostly Chromium's cache of decoded pictures, which it caps, and drops when memory is short. */
  sharedMb: number;
}

/** Resident memory of the pages' and the graphics processes, on Linux. */
export async function residentMemory(browser: Browser): Promise<Memory> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const statuses = processInfo
    .filter(({ type }) => /renderer|GPU/.test(type))
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
  const megabytes = (field: RegExp): number =>
    Math.round(sum(statuses, (status) => Number(field.exec(status)?.[1])) / 1024);
  return { heapMb: megabytes(/RssAnon:\s+(\d+)/), sharedMb: megabytes(/RssShmem:\s+(\d+)/) };
}
