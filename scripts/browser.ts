import { existsSync } from "node:fs";
import { chromium, type LaunchOptions } from "@playwright/test";
import which from "which";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** Chrome or Chromium: the one named by CUEBOOK_BROWSER, then one on PATH, then Playwright's own. */
export function findBrowser(): string | undefined {
  const chosen = process.env.CUEBOOK_BROWSER;
  if (chosen) {
    const path = which.sync(chosen, { nothrow: true });
    if (!path) throw new Error(`CUEBOOK_BROWSER is "${chosen}", which is not a program.`);
    return path;
  }
  const onPath = COMMANDS.map((command) => which.sync(command, { nothrow: true }));
  return (
    [...onPath, chromium.executablePath()].find((path) => path !== null && existsSync(path)) ?? undefined
  );
}

/** How tests and benchmarks start the browser. SwiftShader gives WebGL to machines without a GPU. */
export function launchOptions(): LaunchOptions {
  return { executablePath: findBrowser(), args: ["--enable-unsafe-swiftshader", "--disable-quic"] };
}
