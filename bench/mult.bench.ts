import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type { JSHandle } from "@playwright/test";
import { min, sum } from "d3-array";
import { loadInPage } from "../e2e/support/in-page";
import type { Benchmark } from "./benchmark";
import type * as InPage from "./mult-in-page";
import { pythonWith } from "./python";

const BATCH = {
  modalities: [
    { name: "video", width: 35, steps: 40, stepMs: 200 },
    { name: "audio", width: 74, steps: 40, stepMs: 200 },
    { name: "words", width: 100, steps: 8, stepMs: 1000 },
  ],
  trials: 24,
  outputs: 5,
  rate: 0.001,
};
/** Without these a browser gives TensorFlow.js no threads. */
const ISOLATED = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** One training step of the Paper preset, with dropout and the update. */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const python = pythonWith("torch", "pytorch-cpu");
  const inFreshPage = async <Result>(
    work: (sides: JSHandle<typeof InPage>) => Promise<Result>,
  ): Promise<Result> => {
    await using page = await browser.newPage();
    await page.route(`${url}stock/*`, (route) => {
      const file = basename(route.request().url());
      if (file === "page") return route.fulfill({ headers: ISOLATED, contentType: "text/html", body: "" });
      return route.fulfill({
        headers: ISOLATED,
        path: `node_modules/@tensorflow/tfjs-backend-wasm/dist/${file}`,
      });
    });
    await page.goto(`${url}stock/page`);
    return await work(await loadInPage(page, new URL("mult-in-page.ts", import.meta.url)));
  };
  const size = await inFreshPage((sides) => sides.evaluate(({ PAPER_SIZE }) => PAPER_SIZE));
  const workload = { ...BATCH, size, seed };
  const ourFolder = `${url}runtimes/${readdirSync("dist/app/runtimes").find((name) => name.startsWith("tfjs"))}/`;
  const ours = (backend: InPage.Run["backend"], untimedSteps: number, timedSteps: number) => {
    const run = { workload, backend, wasmFolder: ourFolder, untimedSteps, timedSteps };
    return inFreshPage((sides) => sides.evaluate(({ timeEngine }, each) => timeEngine(each), run));
  };
  const stock = (backend: InPage.Run["backend"], timedSteps: number, threads = 1) => {
    const run = { workload, backend, wasmFolder: `${url}stock/`, untimedSteps: 1, timedSteps };
    return inFreshPage((sides) =>
      sides.evaluate(({ timeStock }, args) => timeStock(...args), [run, wasm.weights, threads] as const),
    );
  };

  const wasm = await ours("wasm", 3, 15);
  const output = execFileSync(python, ["scripts/mult-in-pytorch.py", "time"], {
    input: JSON.stringify(workload),
  });
  const pytorch = JSON.parse(output.toString()) as { stepMs: Record<string, number>; weights: number };
  const stockWasm = await stock("wasm", 2);
  const stockThreaded = await stock("wasm", 2, availableParallelism());
  const webgl = await ours("webgl", 1, 1);
  const stockWebgl = await stock("webgl", 1);

  const weights = sum(wasm.weights, ([, { values }]) => values.length);
  const losses = [webgl, stockWasm, stockThreaded, stockWebgl].map(({ startingLoss }) => startingLoss);
  if (pytorch.weights !== weights || !losses.every((loss) => Math.abs(loss - wasm.startingLoss) < 1e-4)) {
    throw new Error(
      `The sides are not one model: ${weights} and ${pytorch.weights} weights, losses of ${[wasm.startingLoss, ...losses].join(", ")}.`,
    );
  }
  return {
    stepMs: wasm.stepMs,
    stockStepMs: Math.min(stockWasm.stepMs, stockThreaded.stepMs, stockWebgl.stepMs),
    pytorchStepMs: min(Object.values(pytorch.stepMs)),
    webglDraws: webgl.draws,
    webglStepMs: webgl.stepMs,
    stockWasmStepMs: stockWasm.stepMs,
    stockThreadedStepMs: stockThreaded.stepMs,
    stockWebglStepMs: stockWebgl.stepMs,
    stockWebglDraws: stockWebgl.draws,
    pytorchStepMsByThreads: pytorch.stepMs,
    weights,
  };
};
