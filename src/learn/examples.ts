import type { Sequences } from "./inputs";

export interface Example {
  participant: string;
  sequences: Sequences;
  /** 1 or 0 for each cue of the codebook. Null where it could not be seen or was not coded. */
  cues: (number | null)[];
  /** The overall label's level, counted from 0. */
  level: number;
}

/** Probabilities: of each cue that the model learnt, if any, and of each level of the label. */
export interface Prediction {
  cues: number[];
  levels: number[];
}

/** All that a model may learn from. The test set is not here. */
export type Material = Record<"training" | "validation", readonly Example[]>;
