import { expose } from "comlink";
import { sum } from "d3-array";
import { cueTarget, readLabelledTrials } from "./labelled-trials";

/** What there is to learn from. */
export interface LabelCounts {
  trials: number;
  participants: number;
  cues: { id: string; name: string; coded: number; present: number }[];
}

const api = {
  async count(study: string): Promise<LabelCounts> {
    const { codebook, rows } = await readLabelledTrials(study);
    const cues = codebook.cues.map(({ id, name }) => {
      const targets = rows.flatMap((row) => cueTarget(row, id) ?? []);
      return { id, name, coded: targets.length, present: sum(targets) };
    });
    return {
      trials: rows.length,
      participants: new Set(rows.map(({ trial }) => trial.participant)).size,
      cues,
    };
  },
};

export type LabelCountsApi = typeof api;

expose(api);
