import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mean, range } from "d3-array";
import { downloadFrom } from "../e2e/support/bundles";
import { finishedLabel } from "../e2e/support/double-coded";
import { LEAD, seedStudy } from "../e2e/support/seed";
import { chooseSettings, pressTrain } from "../e2e/support/simulated-study";
import { openTab } from "../e2e/support/study";
import { readTable } from "../src/formats/table";
import { Draws } from "../src/stats/bootstrap";
import { estimate, valueOrNull } from "../src/stats/estimate";
import { seededRandom } from "../src/stats/random";
import { rocAuc } from "../src/stats/roc-auc";
import type { Change } from "../src/study/record-kind";
import { codebookKind } from "../src/study/records/codebook";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { newTrial, trialKind } from "../src/study/records/trial";
import { PASSES } from "../src/study/video/blinding";
import type { Benchmark } from "./benchmark";
import { pythonWith } from "./python";

interface Speaker {
  code: string;
  /** Whether each of the 17 traits was rated below 4. */
  isLow: boolean[];
}

const RESAMPLES = 5000;

/**
 * The recommended ensemble beside a random forest on POM's own test set, with seeds 1 to 3. The first trait below 4 is
 * the label and the other traits are the cues. CUEBOOK_POM is the folder new_data/pom of github.com/pliang279/MFN.
 */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const source = process.env.CUEBOOK_POM;
  if (!source) throw new Error("Set CUEBOOK_POM to the folder new_data/pom of github.com/pliang279/MFN.");
  const folder = mkdtempSync(join(tmpdir(), "cuebook-"));
  try {
    execFileSync(pythonWith("sklearn, h5py", "scikit-learn h5py"), ["scripts/pom-tables.py", source, folder]);
    const { speakers, forest } = JSON.parse(readFileSync(join(folder, "speakers.json"), "utf8")) as {
      speakers: Speaker[];
      forest: number[][];
    };
    const tested = speakers.filter(({ code }) => code.startsWith("test"));

    const page = await browser.newPage();
    page.setDefaultTimeout(200_000);
    const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
    await seedStudy(page, "video", studyOf(speakers), { url });
    await openTab(page, "Models", "Import features");
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(["audio.csv", "video.csv"].map((name) => join(folder, name)));
    await button("Import").click();
    await page.getByRole("table", { name: "Imported features" }).waitFor();

    const ensemble: number[][] = [];
    for (const modelSeed of [1, 2, 3]) {
      await openTab(page, "Models", "Train");
      await chooseSettings(page, { Seed: modelSeed, Repeats: 1 });
      await pressTrain(page);
      await page.getByText("The dataset's own split was used.").waitFor();
      await button("Save model").click();
      await page.getByRole("link", { name: "Run it on a clip" }).click();
      await page.getByRole("radio", { name: "Every trial" }).check();
      await button(/^Run on/).click();
      const { header, rows } = await readTable(
        (await downloadFrom(button("Download CSV"))).buffer.toString(),
      );
      const scores = new Map(
        rows.map(({ cells }) => [cells[0], Number(cells[header.indexOf("p_level_low")])]),
      );
      ensemble.push(tested.map(({ code }) => scores.get(code) ?? fail(`${code} got no prediction.`)));
    }

    const aucs = (bySeed: number[][], picked = range(tested.length)): number[] =>
      bySeed.map((scores) =>
        valueOrNull(rocAuc(picked.map((at) => ({ isPositive: tested[at]!.isLow[0]!, score: scores[at]! }))))!,
      );
    const difference = (picked?: number[]): number =>
      mean(aucs(ensemble, picked))! - mean(aucs(forest, picked))!;
    const random = seededRandom(seed);
    const draws = new Draws();
    for (let draw = 0; draw < RESAMPLES; draw++)
      draws.add(estimate(difference(tested.map(() => Math.floor(random() * tested.length)))));
    return {
      auc: mean(aucs(ensemble)),
      forestAuc: mean(aucs(forest)),
      difference: difference(),
      interval: draws.interval(),
      aucs: aucs(ensemble),
      forestAucs: aucs(forest),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
};

function studyOf(speakers: Speaker[]): Change[] {
  const cues = range(1, 17).map((trait) => ({
    id: `trait-${trait}`,
    name: `Trait ${trait + 1} low`,
    definition: "",
    key: "",
    pass: "muted" as const,
    examples: [],
  }));
  const levels = ["High", "Low"].map((name, value) => ({ id: name, name, value, definition: "" }));
  const records = speakers.flatMap(({ code, isLow: [isLow, ...others] }) => {
    const speaker = newParticipant(code);
    const trial = newTrial(speaker.id, "1", null);
    const marks = Object.fromEntries(
      cues.map(({ id }, at) => [id, others[at] ? "present" : "absent"] as const),
    );
    const labels = PASSES.map((pass) =>
      finishedLabel(LEAD, trial, {
        pass,
        marks: pass === "muted" ? marks : {},
        level: levels[Number(isLow)]!.id,
      }),
    );
    return [participantKind.put(speaker), trialKind.put(trial), ...labels];
  });
  return [codebookKind.put({ version: 1, cues, label: { name: "First trait", levels } }), ...records];
}

function fail(message: string): never {
  throw new Error(message);
}
