import { max, range } from "d3-array";
import type { Prediction } from "./examples";
import type { Sequences } from "./inputs";
import { cueEffects, predict, type Predictor } from "./predictor";

/** A prediction, how it came about over the clip, and why. */
export interface Trace extends Prediction {
  /** What the model would have said had the clip ended at each of these times. The last is the whole clip. */
  moments: (Prediction & { timeMs: number })[];
  /** Of each of an ensemble's cues on the probability of the highest level. */
  effects: number[];
  /** The model saw only this much, at the clip's end. Null where it saw it all. */
  cutToMs: number | null;
}

const SHORTEST_GAP_MS = 300;
const MOST_MOMENTS = 72;

export function trace(predictor: Predictor, all: Sequences): Trace {
  const read = predictor.modalities.flatMap((modality) => {
    const sequence = all[modality.name];
    return sequence ? [{ modality, sequence, lengthMs: sequence.present.length * sequence.stepMs }] : [];
  });
  const durationMs = max(read, ({ lengthMs }) => lengthMs) ?? 0;
  const count = Math.max(1, Math.min(MOST_MOMENTS, Math.floor(durationMs / SHORTEST_GAP_MS)));
  const times = range(1, count + 1).map((moment) => Math.round((moment * durationMs) / count));
  const upTo = (timeMs: number): Sequences =>
    Object.fromEntries(
      read.map(({ modality, sequence }) => {
        const present = sequence.present.subarray(0, Math.round(timeMs / sequence.stepMs));
        return [modality.name, { ...sequence, present }];
      }),
    );
  const predictions = predict(predictor, times.map(upTo));
  const whole = predictions.at(-1)!;
  const cut = read.find(({ modality, lengthMs }) => lengthMs > modality.steps * modality.stepMs)?.modality;
  return {
    ...whole,
    moments: predictions.map((prediction, index) => ({ ...prediction, timeMs: times[index]! })),
    effects: cueEffects(predictor, whole),
    cutToMs: cut ? cut.steps * cut.stepMs : null,
  };
}
