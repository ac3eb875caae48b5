import { readdirSync } from "node:fs";
import type { Runtimes } from "../../src/device/runtimes";

// For code that a test loads into the page, which lacks the addresses that the build gives the app.

export function builtRuntimes(appUrl: string): Runtimes {
  const url = (id: string) => `${new URL(builtFile("runtimes", `${id}-`), appUrl).href}/`;
  return { face: url("face"), hands: url("hands"), pose: url("pose"), tfjs: url("tfjs") };
}

/** Its path from the app's root. */
export function builtFile(folder: string, prefix: string) {
  return `${folder}/${readdirSync(`dist/app/${folder}`).find((name) => name.startsWith(prefix))}`;
}
