import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { columnCells } from "../src/formats/columns";
import { readTable } from "../src/formats/table";
import { DEFAULT_SEED } from "../src/learn/detectors/examples";
import { pairedDifference, scorer } from "../src/learn/detectors/scoring";
import type { Benchmark } from "./benchmark";
import { runPython } from "./python";

const STATES = ["confusion", "concentration", "boredom", "frustration"];
const IDENTIFIERS = "clip_sequence,cum_clip,min_id,max_id,skill,problem_id,assignment_id,assistment_id";
const SOURCE =
  "resources/affect_obs/aligned_affect_observations_no_unlabeled.csv from github.com/abotelho777/NetworkBuilder";

/** `recommended` on real BROMP labels, beside two of scikit-learn's forests on the same folds. The seed is the default. */
export const measure: Benchmark = async () => {
  const file = process.env.CUEBOOK_ASSISTMENTS;
  if (!file) throw new Error(`Set CUEBOOK_ASSISTMENTS to a copy of ${SOURCE}.`);
  const folder = await mkdtemp(join(tmpdir(), "cuebook-"));
  try {
    const scoresFile = join(folder, "scores.csv");
    const flags = `--student user_id --labels ${STATES.join()} --ignore ${IDENTIFIERS} --group urbanicity --json`;
    const startedMs = performance.now();
    const command = ["dist/cli/cuebook.js", "detectors", file, ...flags.split(" "), "--scores", scoresFile];
    const { stdout } = await promisify(execFile)(process.execPath, command);
    const seconds = (performance.now() - startedMs) / 1000;
    const { models, groupOnly } = JSON.parse(stdout) as Record<string, Record<string, unknown>>;
    const forests = await runPython<Record<string, number[][]>>("assistments-peer.py", [
      file,
      scoresFile,
      STATES.join(),
    ]);

    const [data, scores] = [await readColumns(file), await readColumns(scoresFile)];
    const [labels, groups] = [STATES.map(data), data("urbanicity")];
    const rows = data("user_id").map((student, at) => ({
      student: String(student),
      group: String(groups[at]),
      values: new Float64Array(),
      labels: labels.map((own) => own[at]!),
      next: null,
    }));
    const score = scorer({
      examples: { features: [], states: STATES, rows },
      folds: scores("fold"),
      seed: DEFAULT_SEED,
    });
    const ours = score(STATES.map((state) => scores(`recommended:${state}`)));
    const peers = Object.entries(forests).map(([name, own]) => {
      const peer = score(own);
      const { meanAuc, withinGroupAuc } = peer.summary;
      return { name, meanAuc, withinGroupAuc, recommendedMinusIt: pairedDifference(ours, peer) };
    });
    return { seconds, recommended: models?.recommended, groupOnly: groupOnly?.meanAuc, forests: peers };
  } finally {
    await rm(folder, { recursive: true });
  }
};

async function readColumns(path: string): Promise<(name: string) => number[]> {
  const table = await readTable(await readFile(path, "utf8"));
  return (name) => columnCells(table, table.header.indexOf(name)).map(Number);
}
