import { groups } from "d3-array";
import type { Annotation } from "../study/exchange/annotation";

export interface Timed extends Annotation {
  onsetMs: number;
  offsetMs: number;
}

/** Annotations of one dimension, participant and coder, in order, of which no two overlap. */
export interface Tier {
  dimension: string;
  participant: string;
  coder: string;
  isPoints: boolean;
  annotations: Timed[];
}

/** The annotations that have a time, in whole milliseconds and in order. */
export function timed(annotations: readonly Annotation[]): Timed[] {
  return annotations
    .flatMap(({ onsetMs, offsetMs, ...rest }) =>
      onsetMs === null
        ? []
        : { ...rest, onsetMs: Math.round(onsetMs), offsetMs: Math.round(offsetMs ?? onsetMs) },
    )
    .sort((a, b) => a.onsetMs - b.onsetMs || a.offsetMs - b.offsetMs);
}

/** ELAN and Praat allow no overlap within a tier, so an annotation that would overlap goes on a further one. */
export function layOutTiers(annotations: readonly Annotation[]): Tier[] {
  const isPoint = (each: Timed): boolean => each.onsetMs === each.offsetMs;
  const kinds = groups(timed(annotations), (each) =>
    JSON.stringify([each.dimension, each.participant, each.coder, isPoint(each)]),
  );
  return kinds.flatMap(([, members]) => {
    const tiers: Tier[] = [];
    for (const each of members) {
      const free = tiers.find((tier) => {
        const last = tier.annotations.at(-1) as Timed;
        return last.offsetMs <= each.onsetMs && last.onsetMs < each.onsetMs;
      });
      const { dimension, participant, coder } = each;
      if (free) free.annotations.push(each);
      else tiers.push({ dimension, participant, coder, isPoints: isPoint(each), annotations: [each] });
    }
    return tiers;
  });
}

/** Such as "01:02:03.004". Each format has its own mark before the milliseconds. */
export function clockTime(ms: number, mark: "." | ":"): string {
  const pad = (value: number, digits = 2): string => String(Math.floor(value)).padStart(digits, "0");
  return `${pad(ms / 3_600_000)}:${pad((ms / 60_000) % 60)}:${pad((ms / 1000) % 60)}${mark}${pad(ms % 1000, 3)}`;
}
