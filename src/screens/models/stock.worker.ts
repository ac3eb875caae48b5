import { expose } from "comlink";
import { range, sum } from "d3-array";
import { OWN_VERSION } from "../../features/version";
import type { Sequences } from "../../study/records/features";
import type { Viewer, WithheldTrial } from "../../study/video/withheld";
import { hasFeatures, readLabelledTrials } from "./labelled-trials";
import { childrenOf } from "./run-data";

/** What there is to learn from. */
export interface Stock {
  trials: number;
  withheld: WithheldTrial[];
  children: string[];
  /** The highest level of the label, and how many trials that were coded unassisted have it. */
  highest: { name: string; trials: number };
  cues: { id: string; name: string; coded: number; present: number }[];
  modalities: string[];
  /** The ids of the trials whose face or voice measures were imported, and so need no extracting. */
  imported: string[];
  /** A few trials' features, to time a step on. */
  sample: Sequences[];
}

const SAMPLE = 24;

const api = {
  async take(study: string, viewer: Viewer): Promise<Stock> {
    const { codebook, trials, features, withheld } = await readLabelledTrials(study, false, viewer);
    const { levels } = codebook.label;
    const usable = trials.filter((trial) => hasFeatures(trial, true));
    const taken = Math.min(SAMPLE, usable.length);
    return {
      trials: trials.length,
      withheld,
      children: childrenOf(trials),
      highest: {
        name: levels.at(-1)!.name,
        trials: sum(trials, ({ level, assisted }) => Number(level === levels.length - 1 && !assisted)),
      },
      cues: codebook.cues.map(({ id, name }, cue) => {
        const targets = trials.flatMap(({ cues }) => cues[cue] ?? []);
        return { id, name, coded: targets.length, present: sum(targets) };
      }),
      modalities: [...new Set(usable.flatMap(({ sequences }) => Object.keys(sequences)))],
      imported: [...features.values()]
        .filter(({ versions: { video, audio } }) =>
          [video, audio].some((version) => version && version !== OWN_VERSION),
        )
        .map(({ trial }) => trial.id),
      sample: range(taken).map((at) => usable[Math.floor((at * usable.length) / taken)]!.sequences),
    };
  },
};

export type StockApi = typeof api;

expose(api);
