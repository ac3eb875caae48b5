import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/browser";
import type { Benchmark } from "./benchmark";

const SUFFIX = ".bench.ts";
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const name = process.argv[2] ?? "";
if (!names.includes(name)) {
  console.error(`Usage: npm run bench -- NAME, where NAME is one of: ${names.join(", ")}`);
  process.exit(1);
}

const port = process.env.CUEBOOK_TEST_PORT ?? "4782";
const server = spawn(process.execPath, ["dist/cli/cuebook.js", "--port", port], {
  stdio: ["ignore", "pipe", "inherit"],
});
await once(server.stdout, "data");
const browser = await chromium.launch(launchOptions());
try {
  const { measure } = (await import(`./${name}${SUFFIX}`)) as { measure: Benchmark };
  const seed = randomInt(2 ** 31);
  console.log(
    JSON.stringify({ ...(await measure({ browser, url: `http://localhost:${port}/`, seed })), seed }),
  );
} finally {
  await browser.close();
  server.kill();
}
