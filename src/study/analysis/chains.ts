/** A student's turn to be observed, whether or not it gave a code. */
export interface Turn {
  participant: string;
  /** Null where the lesson has no times. */
  timeMs: number | null;
  /** How many times the lesson had been paused by then. */
  pauses: number;
}

/**
 * Each student's unbroken runs of coded turns. `lessons` has each observer's turns in the order recorded. A run ends
 * with its lesson, at a pause, at a turn that has no state, and at a gap longer than `longestGapMs`.
 */
export function chainsOf<Each extends Turn>(
  lessons: readonly (readonly Each[])[],
  hasState: (turn: Each) => boolean,
  longestGapMs: number | null = null,
): Each[][][] {
  const students = new Map<string, Each[][]>();
  for (const turns of lessons) {
    const open = new Map<string, Each[]>();
    for (const turn of turns) {
      const { participant } = turn;
      const chain = open.get(participant);
      if (!hasState(turn)) open.delete(participant);
      else if (chain && follows(chain.at(-1)!, turn, longestGapMs)) chain.push(turn);
      else {
        const started = [turn];
        open.set(participant, started);
        if (!students.has(participant)) students.set(participant, []);
        students.get(participant)!.push(started);
      }
    }
  }
  return [...students.values()];
}

/** Null without times. A file's times can run backwards, and its order of rows still counts. */
export function gapMs(before: Turn, after: Turn): number | null {
  return before.timeMs === null || after.timeMs === null ? null : Math.abs(after.timeMs - before.timeMs);
}

function follows(before: Turn, after: Turn, longestGapMs: number | null): boolean {
  return before.pauses === after.pauses && (gapMs(before, after) ?? 0) <= (longestGapMs ?? Infinity);
}
