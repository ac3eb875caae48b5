import { greatest, range, rollups, sum } from "d3-array";

interface Coded {
  cues: readonly (number | null)[];
  level: number;
}

export interface CueTree {
  /** The training trials that reach this node, by level. */
  counts: number[];
  /** Null in a leaf. A cue that was not coded or could not be seen goes with `absent`. */
  question: { cue: number; absent: CueTree; present: CueTree } | null;
}

const DEEPEST = 5;
/** A leaf holds at least this share of the trials, and a question removes at least this share of the impurity. */
const SMALLEST_LEAF = 0.005;
const SMALLEST_GAIN = 0.004;

/** CART (Breiman et al. 1984) on the coders' cues, by Gini impurity. A tie goes to the earlier cue. */
export function growTree(trials: readonly Coded[], levels: number): CueTree {
  const countsOf = (some: readonly Coded[]): number[] =>
    range(levels).map((level) => sum(some, (each) => Number(each.level === level)));
  const smallestGain = SMALLEST_GAIN * impurity(countsOf(trials));
  const grow = (here: readonly Coded[], depth: number): CueTree => {
    const counts = countsOf(here);
    const splits = range(depth < DEEPEST ? trials[0]!.cues.length : 0).map((cue) => {
      const present = here.filter(({ cues }) => cues[cue] === 1);
      const absent = here.filter(({ cues }) => cues[cue] !== 1);
      const gain = impurity(counts) - impurity(countsOf(present)) - impurity(countsOf(absent));
      const isAllowed = Math.min(present.length, absent.length) >= SMALLEST_LEAF * trials.length;
      return { cue, present, absent, gain: isAllowed ? gain : 0 };
    });
    const best = greatest(splits, ({ gain }) => gain);
    if (!best || best.gain <= smallestGain) return { counts, question: null };
    const { cue, absent, present } = best;
    return { counts, question: { cue, absent: grow(absent, depth + 1), present: grow(present, depth + 1) } };
  };
  return grow(trials, 0);
}

/** The share of each level in the trial's leaf. */
export function treeProbabilities({ counts, question }: CueTree, cues: Coded["cues"]): number[] {
  if (question) return treeProbabilities(cues[question.cue] === 1 ? question.present : question.absent, cues);
  return counts.map((count) => count / sum(counts));
}

/** The cues that the tree asks about, the one that removes most impurity first. */
export function cuesByImportance(tree: CueTree): number[] {
  const gains = ({ counts, question }: CueTree): { cue: number; gain: number }[] => {
    if (!question) return [];
    const { cue, absent, present } = question;
    const gain = impurity(counts) - impurity(absent.counts) - impurity(present.counts);
    return [{ cue, gain }, ...gains(absent), ...gains(present)];
  };
  return rollups(
    gains(tree),
    (same) => sum(same, ({ gain }) => gain),
    ({ cue }) => cue,
  )
    .sort((a, b) => b[1] - a[1])
    .map(([cue]) => cue);
}

/** Gini impurity, times the number of trials. */
function impurity(counts: readonly number[]): number {
  const total = sum(counts);
  return total === 0 ? 0 : total - sum(counts, (count) => count * count) / total;
}
