import type { Page } from "@playwright/test";
import type { Backend } from "../src/learn/backend";
import { builtRuntimes } from "./support/built-files";
import type * as EngineChecks from "./support/engine-checks";
import { loadInPage } from "./support/in-page";
import { expect, test } from "./support/test";

async function startEngine(page: Page, backend: Backend) {
  await page.goto("./");
  const engine = await loadInPage<typeof EngineChecks>(
    page,
    new URL("support/engine-checks.ts", import.meta.url),
  );
  await engine.evaluate(({ startBackend }, args) => startBackend(...args), [
    backend,
    builtRuntimes(page.url()).tfjs,
  ] as const);
  expect(await engine.evaluate(({ runningBackend }) => runningBackend())).toBe(backend);
  return engine;
}

test("on WebGL, the loss and every gradient are PyTorch's, and with dropout they are wasm's @models", async ({
  page,
  openProfile,
}) => {
  const webgl = await startEngine(page, "webgl");
  const distances = await webgl.evaluate(({ distancesFromPytorch }) => distancesFromPytorch());
  expect(distances).toHaveLength(3);
  for (const { name, loss, gradient } of distances) {
    expect(loss, name).toBeLessThan(1e-4);
    expect(gradient, name).toBeLessThan(1e-4);
  }

  const wasm = await startEngine(await openProfile(), "wasm");
  const got = await webgl.evaluate(({ stepWithDropout }) => stepWithDropout(1));
  const wanted = await wasm.evaluate(({ stepWithDropout }) => stepWithDropout(1));
  expect(got.loss).toBeCloseTo(wanted.loss, 4);
  expect(got.gradients).toEqual(wanted.gradients.map((gradient) => expect.closeTo(gradient, 4)));
});

test("200 steps on WebGL learn and leak nothing, and a lost context is an error @models", async ({
  page,
}) => {
  const engine = await startEngine(page, "webgl");
  const steps = await engine.evaluate(({ train }) => train(200));
  expect(steps.at(-1)!.loss).toBeLessThan(steps[0]!.loss / 3);
  expect(steps.at(-1)).toMatchObject({ memory: { numTensors: 0, numBytesInGPU: 0 }, buffers: 0 });
  // Textures are pooled by shape, so the pool would grow if a shape ever changed.
  expect(steps.at(-1)!.memory).toEqual(steps[5]!.memory);

  await engine.evaluate(({ loseContext }) => loseContext());
  await expect(engine.evaluate(({ train }) => train(1))).rejects.toThrow("took the graphics card away");
});
