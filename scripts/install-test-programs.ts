import { execSync, spawnSync } from "node:child_process";
import which from "which";
import { findBrowser } from "./browser";

const has = (command: string): boolean => which.sync(command, { nothrow: true }) !== null;

/** Debian's packages. Praat and xmllint check the files that we write; without them those tests skip and say so. */
const missing = Object.entries({
  chromium: findBrowser(),
  praat: has("praat"),
  "libxml2-utils": has("xmllint"),
})
  .filter(([, isThere]) => !isThere)
  .map(([name]) => name);

if (missing.length > 0 && process.getuid?.() === 0 && has("apt-get")) {
  console.log(`Installing ${missing.join(", ")}.`);
  const install = `apt-get update && apt-get install -y ${missing.join(" ")}`;
  spawnSync(install, {
    shell: true,
    stdio: "inherit",
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}
if (!findBrowser()) execSync("npx playwright install chromium --no-shell", { stdio: "inherit" });
