import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createStudy } from "./support/study";
import { expect, test } from "./support/test";

const cuebook = (...args: string[]) =>
  spawnSync(process.execPath, ["dist/cli/cuebook.js", ...args], {
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: undefined },
  });

test("the packed tarball, installed elsewhere, serves the working app @path", async ({
  browser,
  baseURL,
  guard,
}) => {
  const folder = mkdtempSync(join(tmpdir(), "cuebook-"));
  const [{ filename }] = JSON.parse(
    execSync(`npm pack --ignore-scripts --json --pack-destination "${folder}"`).toString(),
  );
  writeFileSync(join(folder, "package.json"), "{}");
  execSync(`npm install --offline --no-audit ./${filename}`, { cwd: folder, stdio: "pipe" });

  const port = String(Number(new URL(baseURL!).port) + 200);
  const server = spawn(process.execPath, [join(folder, "node_modules/.bin/cuebook"), "--port", port], {
    cwd: folder,
  });
  try {
    const url = /http:\S+/.exec(String(await once(server.stdout, "data")))![0];
    const context = await browser.newContext({ baseURL: url });
    guard(context);
    await createStudy(await context.newPage(), "Video annotation", "Dots");
    await context.close();
  } finally {
    server.kill();
  }
});

test("the launcher fails in one line when its port is busy @path", ({ baseURL }) => {
  const { status, stderr } = cuebook("--port", new URL(baseURL!).port);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^cuebook: Port \d+ is in use\..*\n$/)]);
});

test("convert prints a row per event, and refuses a file with an unusable row @files", () => {
  const path = join(mkdtempSync(join(tmpdir(), "cuebook-")), "events.csv");
  writeFileSync(path, "Child;Rater;Cue;Start (s);End (s)\n007;AA;=smile;1,5;2\n007;AA;delay;3;2\n");
  expect(cuebook("convert", path)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^cuebook: Line 3: .*\n$/),
  });
  expect(cuebook("convert", path, "--skip-unusable").stdout).toBe(
    "source,participant,coder,dimension,code,onset_ms,offset_ms,note\nevents,007,AA,Cue,'=smile,1500,2000,\n",
  );
  expect(JSON.parse(cuebook("convert", path, "--skip-unusable", "--json").stdout)).toMatchObject([
    { code: "=smile", onset_ms: 1500 },
  ]);
});
