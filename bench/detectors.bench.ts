import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { downloadFrom } from "../e2e/support/bundles";
import { compare, importTable, meanAucs, tickModels } from "../e2e/support/detectors";
import { seedStudy } from "../e2e/support/seed";
import { makeStudyKey } from "../e2e/support/study";
import { PAPER_SIZE, simulatedFeatures } from "../scripts/simulated-features";
import type { Benchmark } from "./benchmark";
import { runPython } from "./python";

/**
 * The four single-task models on a simulated table of the paper's size, from pressing Compare to the results on screen.
 * The peer is the same nested cross-validation in scikit-learn on the table as exported, with its folds. Both use every
 * core. The peer's time leaves out starting Python, and it computes no intervals.
 */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const page = await browser.newPage();
  await seedStudy(page, "classroom", [], { url });
  await makeStudyKey(page);
  await importTable(page, simulatedFeatures({ ...PAPER_SIZE, seed }));
  const exported = await downloadFrom(page.getByRole("button", { name: "Export with folds" }));
  await tickModels(page, ["kNN", "Elastic net", "Random forest", "Network"]);
  await page.getByRole("checkbox", { name: "Also try each modality alone" }).uncheck();
  const startedMs = performance.now();
  await compare(page);
  const seconds = (performance.now() - startedMs) / 1000;
  const meanAuc = await meanAucs(page);

  const folder = await mkdtemp(join(tmpdir(), "cuebook-"));
  try {
    const table = join(folder, "features.csv");
    await writeFile(table, exported.buffer);
    const peer = await runPython<{ seconds: number; meanAuc: unknown; version: string }>(
      "detectors-peer.py",
      [table, Object.keys(PAPER_SIZE.shares).join()],
    );
    return {
      seconds,
      peerSeconds: peer.seconds,
      meanAuc,
      peerMeanAuc: peer.meanAuc,
      scikitLearn: peer.version,
    };
  } finally {
    await rm(folder, { recursive: true });
  }
};
