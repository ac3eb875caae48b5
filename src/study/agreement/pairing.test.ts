import { range } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lessonBy, momentAt, NINE_O_CLOCK, rowsOf } from "../../../scripts/simulated-coding";
import type { Lesson } from "../records/lesson";
import type { Observation } from "../records/observation";
import { matchObservations } from "./pairing";
import { roundsOf } from "./rounds";

const [a, b, c] = [lessonBy("a"), lessonBy("b"), lessonBy("c")] as const;

/** Each row's code is its true turn, so a right match has one code in it. */
function turns(lesson: Lesson, count: number, students = 6) {
  return rowsOf(
    lesson,
    range(count).map((turn) => ({ turn: String(turn) })),
    students,
  );
}

function match(lessons: Lesson[], rows: Observation[], values: "original" | "amended" = "original") {
  const units = matchObservations(lessons, rows, { values, matchWithinMs: 20_000 });
  return units.map((unit) => unit.map(({ codes }) => Number(codes.turn)));
}

const skipped = (row: Observation): Observation => ({ ...row, outcome: "skipped", codes: {} });
const renumbered = (rows: Observation[]) => rows.map((row, index) => ({ ...row, number: index + 1 }));
const twice = (numbers: number[]) => numbers.map((turn) => [turn, turn]);
const pairsIn = (units: number[][]) => units.filter((unit) => unit.length > 1).sort((x, y) => x[0]! - y[0]!);

describe("a paired round", () => {
  const slips = fc.uniqueArray(fc.integer({ min: 0, max: 59 }), { maxLength: 12 });
  const clockErrorMs = fc.integer({ min: -1_800_000, max: 1_800_000 });

  test("loses only the skipped rows, whatever the clocks say", () => {
    fc.assert(
      fc.property(
        slips,
        slips,
        clockErrorMs,
        fc.integer({ min: 1, max: 28 }),
        (ofA, ofB, errorMs, students) => {
          const late = lessonBy("b", { started: momentAt(errorMs) });
          const rows = [
            ...turns(a, 60, students).map((row, turn) => (ofA.includes(turn) ? skipped(row) : row)),
            ...turns(late, 60, students).map((row, turn) => (ofB.includes(turn) ? skipped(row) : row)),
          ];
          const both = range(60).filter((turn) => !ofA.includes(turn) && !ofB.includes(turn));
          expect(pairsIn(match([a, late], rows))).toEqual(twice(both));
        },
      ),
      { numRuns: 400 },
    );
  });

  test("follows a count that slips, on either tablet", () => {
    const lost = fc.uniqueArray(fc.integer({ min: 1, max: 59 }), { maxLength: 4 });
    fc.assert(
      fc.property(
        lost,
        lost,
        clockErrorMs,
        fc.integer({ min: 5, max: 28 }),
        (ofA, ofB, errorMs, students) => {
          const late = lessonBy("b", { started: momentAt(errorMs) });
          const rows = [
            ...renumbered(turns(a, 60, students).filter((_, turn) => !ofA.includes(turn))),
            ...renumbered(turns(late, 60, students).filter((_, turn) => !ofB.includes(turn))),
          ];
          const both = range(60).filter((turn) => !ofA.includes(turn) && !ofB.includes(turn));
          expect(pairsIn(match([a, late], rows))).toEqual(twice(both));
        },
      ),
      { numRuns: 400 },
    );
  });

  test("is not misled by a first row that was skipped on a clock one lap out", () => {
    const slow = lessonBy("b", { started: momentAt(-6 * 20_000) });
    const rows = [...turns(a, 30), ...turns(slow, 30).slice(1)];
    expect(pairsIn(match([a, slow], rows))).toEqual(twice(range(1, 30)));
  });

  test("does not reach into the next lap when one tablet passes over most of a small class", () => {
    const rows = [...turns(a, 30, 5), ...renumbered(turns(b, 30, 5).toSpliced(1, 3))];
    expect(pairsIn(match([a, b], rows))).toEqual(twice([0, ...range(4, 30)]));
  });

  test("does not pair different turns whose numbers meet again after a whole lap of slips", () => {
    const withoutAbsentee = renumbered(turns(b, 60, 4).filter(({ participant }) => participant !== "s3"));
    const pairs = pairsIn(match([a, b], [...turns(a, 60, 4), ...withoutAbsentee]));
    expect(pairs).toEqual(twice(range(60).filter((turn) => turn % 4 !== 2)));
  });

  test("pairs a student whom one observer skipped by accident and went back to", () => {
    const rows = turns(a, 12);
    const withRetry = renumbered([...rows.slice(0, 4), skipped(rows[4]!), ...rows.slice(4)]);
    expect(match([a, b], [...withRetry, ...turns(b, 12)])).toEqual(twice(range(12)));
  });

  test("follows a slip when the times say nothing", () => {
    const rows = [...turns(a, 30), ...renumbered(turns(b, 30).toSpliced(7, 1))];
    const untimed = rows.map((row) => ({ ...row, shown: momentAt(0) }));
    expect(pairsIn(match([a, b], untimed))).toEqual(twice(range(30).filter((turn) => turn !== 7)));
  });

  test("reads an amended row as it stood for reliability, and as amended for final labels", () => {
    const rows = turns(a, 8).map((row) =>
      row.number === 3 ? { ...row, participant: "s4", codes: { turn: "99" }, original: row } : row,
    );
    expect(match([a, b], [...rows, ...turns(b, 8)])).toEqual(twice(range(8)));
    expect(pairsIn(match([a, b], [...rows, ...turns(b, 8)], "amended"))).toEqual(
      twice([0, 1, 3, 4, 5, 6, 7]),
    );
  });

  test("carries on after one observer restarts and counts from 1 again", () => {
    const again = lessonBy("a", { id: "again", started: momentAt(12 * 20_000) });
    const rest = renumbered(turns(a, 30).slice(12)).map((row) => ({ ...row, lesson: again.id }));
    expect(match([a, again, b], [...turns(a, 12), ...rest, ...turns(b, 30)])).toEqual(twice(range(30)));
    expect(roundsOf([a, again, b])).toHaveLength(1);
  });

  test("survives a wrong round number, and never joins another day's round", () => {
    const mistyped = lessonBy("b", { round: 2 });
    const nextDay = lessonBy("c", { started: momentAt(86_400_000) });
    const lessons = [a, mistyped, nextDay];
    expect(
      pairsIn(
        match(
          lessons,
          lessons.flatMap((lesson) => turns(lesson, 9)),
        ),
      ),
    ).toEqual(twice(range(9)));
    expect(roundsOf(lessons).map(({ coders }) => coders)).toEqual([["a", "b"], ["c"]]);
  });

  test("goes by the local date, across midnight in Greenwich", () => {
    const inSydney = (coder: string, wallMs: number) =>
      lessonBy(coder, { started: { wallMs, monotonicMs: wallMs, utcOffsetMinutes: 660 } });
    const lessons = [
      inSydney("a", Date.UTC(2026, 0, 11, 23, 58)),
      inSydney("b", Date.UTC(2026, 0, 12, 0, 3)),
    ];
    expect(
      pairsIn(
        match(
          lessons,
          lessons.flatMap((lesson) => turns(lesson, 9)),
        ),
      ),
    ).toEqual(twice(range(9)));
  });

  test("puts three observers into one unit", () => {
    const units = match(
      [a, b, c],
      [a, b, c].flatMap((lesson) => turns(lesson, 9)),
    );
    expect(units).toEqual(range(9).map((turn) => [turn, turn, turn]));
  });
});

describe("lessons coded without pairing", () => {
  const alone = lessonBy("a", { round: null });

  test("match on the corrected clock", () => {
    const fast = lessonBy("b", { round: null, started: momentAt(300_000) });
    const checked: Lesson = {
      ...fast,
      clockChecks: [{ id: "check", method: "typed", device: fast.started, referenceMs: NINE_O_CLOCK + 4000 }],
    };
    const rows = [...turns(alone, 9, 28), ...turns(fast, 9, 28)];
    expect(pairsIn(match([alone, fast], rows))).toEqual([]);
    expect(match([alone, checked], rows)).toEqual(twice(range(9)));
  });

  test("give each look its nearest partner, once", () => {
    const other = lessonBy("b", { round: null, started: momentAt(17_000) });
    const [only] = turns(other, 1, 1);
    expect(match([alone, other], [...turns(alone, 3, 1), { ...only!, codes: { turn: "1" } }])).toEqual([
      [0],
      [1, 1],
      [2],
    ]);
  });
});

test("every coded row is in one unit, of one student and distinct observers, in whatever order they come", () => {
  const row = fc.record({ student: fc.nat(3), atMs: fc.nat(200_000) });
  const lesson = fc.record({
    coder: fc.constantFrom("a", "b", "c"),
    round: fc.constantFrom(null, 1, 2),
    rows: fc.array(row, { maxLength: 15 }),
  });
  fc.assert(
    fc.property(fc.array(lesson, { maxLength: 5 }), (plans) => {
      const lessons = plans.map(({ coder, round }, index) =>
        lessonBy(coder, { id: `lesson-${index}`, round }),
      );
      const rows = plans.flatMap((plan, index) =>
        turns(lessons[index]!, plan.rows.length).map((each, at) => ({
          ...each,
          participant: `s${plan.rows[at]!.student}`,
          shown: momentAt(plan.rows[at]!.atMs),
        })),
      );
      const options = { values: "original", matchWithinMs: 20_000 } as const;
      const units = matchObservations(lessons, rows, options);
      expect(new Set(units.flat().map(({ observation }) => observation)).size).toBe(rows.length);
      expect(units.flat()).toHaveLength(rows.length);
      for (const unit of units) {
        expect(new Set(unit.map(({ participant }) => participant)).size).toBe(1);
        expect(new Set(unit.map((each) => each.lesson.coder)).size).toBe(unit.length);
      }
      expect(matchObservations(lessons.toReversed(), rows.toReversed(), options)).toEqual(units);
    }),
  );
});
