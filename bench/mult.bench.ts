import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type { JSHandle } from "@playwright/test";
import { min, sum } from "d3-array";
import { loadInPage } from "../e2e/support/in-page";
import type { Benchmark } from "./benchmark";
import type * as InPage from "./mult-in-page";
import { pythonWith } from "./python";

const PAPER_PRESET = {
  modalities: [
    { name: "video", width: 35, steps: 40, stepMs: 200 },
    { name: "audio", width: 74, steps: 40, stepMs: 200 },
    { name: "words", width: 100, steps: 8, stepMs: 1000 },
  ],
  size: { width: 40, heads: 5, layers: 5, dropout: 0.1 },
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
  const workload = { ...PAPER_PRESET, seed };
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
  const ourFolder = `${url}runtimes/${readdirSync("dist/app/runtimes").find((name) => name.startsWith("tfjs"))}/`;
  const ours = (backend: InPage.Run["backend"], untimedSteps: number, timedSteps: number) => {
    const run = { workload, backend, wasmFolder: ourFolder, untimedSteps, timedSteps };
    return inFreshPage((sides) => sides.evaluate(({ timeEngine }, each) => timeEngine(each), run));
  };
  const stock = (backend: InPage.Run["backend"], timedSteps: number) => {
    const run = { workload, backend, wasmFolder: `${url}stock/`, untimedSteps: 1, timedSteps };
    return inFreshPage((sides) =>
      sides.evaluate(({ timeStock }, args) => timeStock(...args), [run, wasm.weights] as const),
    );
  };

  const wasm = await ours("wasm", 3, 15);
  const output = execFileSync(python, ["scripts/mult-in-pytorch.py", "time"], {
    input: JSON.stringify(workload),
  });
  const pytorch = JSON.parse(output.toString()) as { stepMs: Record<string, number>; weights: number };
  const stockWasm = await stock("wasm", 2);
  const webgl = await ours("webgl", 1, 1);
  const stockWebgl = await stock("webgl", 1);

  const weights = sum(wasm.weights, ([, { values }]) => values.length);
  const losses = [webgl, stockWasm, stockWebgl].map(({ startingLoss }) => startingLoss);
  if (pytorch.weights !== weights || !losses.every((loss) => Math.abs(loss - wasm.startingLoss) < 1e-4)) {
    throw new Error(
      `The sides are not one model: ${weights} and ${pytorch.weights} weights, losses of ${[wasm.startingLoss, ...losses].join(", ")}.`,
    );
  }
  return {
    stepMs: wasm.stepMs,
    stockStepMs: Math.min(stockWasm.stepMs, stockWebgl.stepMs),
    pytorchStepMs: min(Object.values(pytorch.stepMs)),
    webglDraws: webgl.draws,
    webglStepMs: webgl.stepMs,
    stockWasmStepMs: stockWasm.stepMs,
    stockWasmThreads: stockWasm.threads,
    stockWebglStepMs: stockWebgl.stepMs,
    stockWebglDraws: stockWebgl.draws,
    pytorchStepMsByThreads: pytorch.stepMs,
    weights,
  };
};
