import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PAPER_SIZE, simulatedFeatures } from "../scripts/simulated-features";
import { seededRandom } from "../src/stats/random";
import type { Benchmark } from "./benchmark";
import * as inputs from "./command-inputs";

interface Case {
  command: string[];
  input: inputs.Input;
  /** The usual size, ten times it, and any large ones. */
  sizes: number[];
}

const USUAL = [1000, 10_000];
const LARGE = [...USUAL, 100_000];
const LARGEST = [...LARGE, 1_000_000];

const CASES: Record<string, Case> = {
  agreement: { command: ["agreement"], input: inputs.ratings, sizes: LARGEST },
  agreementEvents: { command: ["agreement"], input: inputs.timedEvents, sizes: LARGE },
  transitions: { command: ["transitions"], input: inputs.observations, sizes: LARGE },
  convertCsv: { command: ["convert"], input: inputs.observations, sizes: LARGEST },
  convertXlsx: { command: ["convert"], input: inputs.workbook, sizes: LARGE },
  convertHart: { command: ["convert"], input: inputs.hart, sizes: LARGE },
  // The last is 50 MB.
  convertElan: { command: ["convert"], input: inputs.elan, sizes: [...USUAL, 170_000] },
  convertBoris: { command: ["convert"], input: inputs.boris, sizes: LARGE },
  convertDatavyu: { command: ["convert"], input: inputs.datavyu, sizes: LARGE },
  convertTextGrid: { command: ["convert"], input: inputs.textGrid, sizes: LARGE },
  convertWebVtt: { command: ["convert"], input: inputs.webVtt, sizes: LARGE },
  detectors: {
    command: ["detectors", "--student", "student", "--labels", "bored"],
    input: (rows, random) =>
      simulatedFeatures({
        ...PAPER_SIZE,
        rows,
        students: Math.round((PAPER_SIZE.students * rows) / PAPER_SIZE.rows),
        seed: Math.floor(random() * 2 ** 31),
      }),
    sizes: [PAPER_SIZE.rows, 10 * PAPER_SIZE.rows],
  },
};

/** Makes a command say, as it ends, what it has used. */
const REPORT_USAGE = `data:text/javascript,import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Each command from start to exit, once on each size of simulated input. `nodeAlone` is Node with nothing to run. */
export const measure: Benchmark = async ({ seed }) => {
  const folder = mkdtempSync(join(tmpdir(), "cuebook-"));
  const cuebook = (...words: string[]): Usage => usageOf(["dist/cli/cuebook.js", ...words]);
  try {
    const results: Record<string, unknown> = {
      nodeAlone: usageOf(["--eval", "0"]),
      startUp: cuebook("--version"),
      site: cuebook("site", join(folder, "site")),
    };
    for (const [name, { command, input, sizes }] of Object.entries(CASES)) {
      const runs = [];
      for (const size of sizes) {
        const path = join(folder, name);
        const content = await input(size, seededRandom(seed));
        await writeFile(path, new Uint8Array(await new Blob([content]).arrayBuffer()));
        runs.push({ size, fileMB: rounded(statSync(path).size / 1e6), ...cuebook(...command, path) });
        console.error(name, JSON.stringify(runs.at(-1)));
      }
      results[name] = runs;
    }
    return results;
  } finally {
    rmSync(folder, { recursive: true });
  }
};

interface Usage {
  seconds: number;
  cpuSeconds: number;
  peakMB: number;
}

function usageOf(words: string[]): Usage {
  const startMs = performance.now();
  // Through a shell, because a process's peak memory starts at that of the one that forked it.
  const line = ["-c", '"$@"; exit', "sh", process.execPath, "--import", REPORT_USAGE, ...words];
  const { status, output } = spawnSync("sh", line, {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const seconds = rounded((performance.now() - startMs) / 1000);
  if (status !== 0) throw new Error(`${words.join(" ")} failed: ${String(output[2])}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(output[3])) as NodeJS.ResourceUsage;
  return {
    seconds,
    cpuSeconds: rounded((userCPUTime + systemCPUTime) / 1e6),
    peakMB: Math.round(maxRSS / 1024),
  };
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
