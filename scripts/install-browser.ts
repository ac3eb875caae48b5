import { execSync } from "node:child_process";
import which from "which";
import { findBrowser } from "./browser";

if (!findBrowser()) {
  const canUseApt = process.getuid?.() === 0 && which.sync("apt-get", { nothrow: true });
  const viaPlaywright = "npx playwright install chromium --no-shell";
  const viaApt = "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium";
  console.log("No Chrome or Chromium was found: installing Chromium.");
  execSync(canUseApt ? `(${viaApt}) || ${viaPlaywright}` : viaPlaywright, { stdio: "inherit" });
}
