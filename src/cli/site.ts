import { existsSync, statSync } from "node:fs";
import { cp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { BUILT_APP } from "./built-app";

export function addSite(program: Command): void {
  program
    .command("site")
    .description("write the app as a static site, ready for any HTTPS host")
    .argument("<dir>", "a new or empty folder, or an earlier Cuebook site to update")
    .option("--json", "print JSON")
    .action(async (dir: string, { json }: { json?: boolean }) => {
      if (await holdsOtherFiles(dir)) {
        throw new Error(`"${dir}" holds files that are not a Cuebook site. Name a new or empty folder.`);
      }
      await cp(BUILT_APP, dir, { recursive: true });
      console.log(json ? JSON.stringify({ dir }) : `Wrote the site to ${dir}. Upload it to any HTTPS host.`);
    });
}

/** Hidden files do not count: a folder published with git holds .git and .nojekyll. */
async function holdsOtherFiles(dir: string): Promise<boolean> {
  if (!existsSync(dir)) return false;
  if (!statSync(dir).isDirectory()) throw new Error(`"${dir}" is a file. Name a new or empty folder.`);
  const names = await readdir(dir);
  if (!names.includes("index.html")) return names.some((name) => !name.startsWith("."));
  return !(await readFile(join(dir, "index.html"), "utf8")).includes("<title>Cuebook</title>");
}
