import { existsSync } from "node:fs";
import { resolve } from "node:path";

/**
 * A path under ../shared, the folder of real sample files that is not ours to redistribute. Where the folder is
 * missing, the test skips and says so. A unit test passes its own `skip`: `test("...", ({ skip }) => ...)`.
 */
export function sharedFile(path: string, skip: (note: string) => void): string {
  if (!existsSync("../shared")) {
    const note = `Skipped a test that reads ${path}: there is no ../shared folder.`;
    console.warn(note);
    skip(note);
  }
  return resolve("../shared", path);
}
