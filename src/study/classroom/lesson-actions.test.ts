import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Lesson } from "../records/lesson";
import type { Seat } from "../records/seat";
import { act, type LessonAction, lowestGoTo } from "./lesson-actions";
import { changesBetween, type Classroom, type LessonRun, openRun, rowOnButtons } from "./lesson-run";
import { isComplete } from "./observation-edit";
import { LONGEST_CATCH_UP_MS, TAP_GUARD_MS } from "./pacing";
import { absentStudents, seatAfter } from "./rotation";
import { DEFAULT_SCHEME } from "./scheme-presets";

const INTERVAL_MS = 20_000;
const moment = (ms: number) => ({ wallMs: ms, monotonicMs: ms, utcOffsetMinutes: 0 });
const seat = (position: number): Seat => ({
  classId: "c",
  participant: `s${position}`,
  label: `${position}`,
  position,
});
const BORED = { type: "code", dimension: "affect", code: "bored" } as const;
const CONFUSED = { type: "code", dimension: "affect", code: "confused" } as const;
const ON_TASK = { type: "code", dimension: "behaviour", code: "on-task" } as const;

/** A device that begins a lesson at time 0, and stores what the rules tell it to. */
class Tablet {
  run: LessonRun;
  room: Classroom;
  stored = new Map<string, { kind: string; body: unknown }>();

  constructor(pacing: Lesson["pacing"], round: number | null = null) {
    const lesson = { id: "l", pacing, round, intervalMs: INTERVAL_MS } as Lesson;
    const rotation = [1, 2, 3, 4, 5].map(seat);
    this.room = { lesson, rotation, scheme: DEFAULT_SCHEME, now: moment(0), isCovered: false };
    this.run = openRun({ place: null, rows: [], events: [] }, "l", rotation);
    this.do({ type: "resume" });
  }

  get nowMs() {
    return this.room.now.monotonicMs;
  }
  get turn() {
    return [this.run.place.number, this.run.place.participant];
  }
  get outcomes() {
    return [...this.run.rows.values()].map((row) => `${row.participant} ${row.outcome}`);
  }

  do(...actions: LessonAction[]) {
    for (const action of actions) {
      const after = act(this.run, action, this.room);
      if (after !== this.run)
        for (const change of changesBetween(this.run, after)) this.stored.set(change.entity, change);
      this.run = after;
    }
    return this;
  }

  wait(ms: number, tickMs = 1000) {
    for (let leftMs = ms; leftMs > 0; leftMs -= tickMs) {
      this.room.now = moment(this.nowMs + Math.min(tickMs, leftMs));
      this.do({ type: "tick" });
    }
    return this;
  }

  lock(ms: number) {
    this.do({ type: "screen-off" });
    this.room.now = moment(this.nowMs + ms);
    return this.do({ type: "screen-on" });
  }

  reopened() {
    const of = (name: string) =>
      [...this.stored.values()]
        .filter(({ kind, body }) => kind === name && body)
        .map(({ body }) => body as never);
    const stored = {
      place: of("lesson-place")[0] ?? null,
      rows: of("observation"),
      events: of("lesson-event"),
    };
    return openRun(stored, "l", this.room.rotation);
  }
}

const pacings = ["fixed", "when-coded"] as const;
const taps = fc.constantFrom<LessonAction>(
  BORED,
  CONFUSED,
  ON_TASK,
  { type: "skip" },
  { type: "absent" },
  { type: "undo" },
  { type: "keep" },
);
const attendance = fc.record({
  type: fc.constant("attendance"),
  participant: fc.constantFrom("s1", "s2", "s3", "s4", "s5"),
  isAbsent: fc.boolean(),
});
const waits = fc.record({ waitMs: fc.integer({ min: 1, max: 30_000 }) });
const locks = fc.record({ lockMs: fc.integer({ min: 1, max: 200_000 }) });
const stops = fc.constantFrom<LessonAction>({ type: "pause" }, { type: "resume" }, { type: "end" });
const stepsOf = (...kinds: fc.Arbitrary<object>[]) =>
  fc.array(fc.oneof(...kinds), { maxLength: 80, size: "max" });

function play(tablet: Tablet, step: object) {
  if ("waitMs" in step) tablet.wait(step.waitMs as number);
  else if ("lockMs" in step) tablet.lock(step.lockMs as number);
  else tablet.do(step as LessonAction);
}

describe("whatever the observer does", () => {
  const anyLesson = [
    fc.constantFrom(...pacings),
    fc.constantFrom(null, 1),
    stepsOf(taps, taps, waits, waits, locks, attendance, stops),
  ] as const;

  test("what is stored reopens as the same lesson", () => {
    fc.assert(
      fc.property(...anyLesson, (pacing, round, steps) => {
        const tablet = new Tablet(pacing, round);
        for (const step of steps) play(tablet, step);
        expect(tablet.reopened()).toEqual(tablet.run);
      }),
    );
  });

  test("a row holds only codes that were tapped for it, with no number left out", () => {
    fc.assert(
      fc.property(...anyLesson, (pacing, round, steps) => {
        const tablet = new Tablet(pacing, round);
        const tapped = new Set<string>();
        for (const step of steps) {
          const row = rowOnButtons(tablet.run);
          if ("code" in step) tapped.add(`${row?.number} ${row?.participant} ${step.code as string}`);
          play(tablet, step);
        }
        const { rows, place } = tablet.do({ type: "end" }).run;
        expect([...rows.keys()]).toEqual(Array.from({ length: place.number - 1 }, (_, index) => index + 1));
        for (const { number, participant, codes, outcome, tapped: times } of rows.values()) {
          for (const code of Object.values(codes))
            expect(tapped).toContain(`${number} ${participant} ${code}`);
          expect(outcome === "coded").toBe(isComplete(codes, DEFAULT_SCHEME));
          expect(Object.keys(times).sort()).toEqual(Object.keys(codes).sort());
        }
      }),
      { numRuns: 400 },
    );
  });

  test("a paired number always belongs to the same seat", () => {
    fc.assert(
      fc.property(anyLesson[0], anyLesson[2], (pacing, steps) => {
        const tablet = new Tablet(pacing, 1);
        for (const step of steps) play(tablet, step);
        for (const row of [...tablet.run.rows.values(), tablet.run.place]) {
          expect(row.participant).toBe(`s${((row.number - 1) % 5) + 1}`);
        }
      }),
    );
  });

  test("paired fixed intervals follow the clock alone, through locks, absences and undo", () => {
    fc.assert(
      fc.property(stepsOf(taps, waits, locks, attendance), (steps) => {
        const tablet = new Tablet("fixed", 1);
        for (const step of steps) {
          play(tablet, step);
          expect(tablet.run.place.number).toBe(Math.floor(tablet.nowMs / INTERVAL_MS) + 1);
        }
      }),
    );
  });
});

describe("pacing", () => {
  test("late timers add up to no drift over an hour", () => {
    fc.assert(
      fc.property(fc.integer({ min: 500, max: 1900 }), (tickMs) => {
        const { place } = new Tablet("fixed").wait(3_600_000, tickMs).run;
        expect([place.number, place.dueMs]).toEqual([181, 3_620_000]);
      }),
      { numRuns: 10 },
    );
  });

  test("a timeout keeps what was tapped in time and invents nothing", () => {
    const tablet = new Tablet("when-coded").wait(3000).do(BORED).wait(37_000);
    expect(tablet.outcomes).toEqual(["s1 timed-out", "s2 timed-out"]);
    expect([...tablet.run.rows.values()].map((row) => row.codes)).toEqual([{ affect: "bored" }, {}]);
  });

  test("neither a double tap nor a late one lands on the next student", () => {
    const double = new Tablet("when-coded")
      .wait(3000)
      .do(BORED, ON_TASK)
      .wait(TAP_GUARD_MS - 1)
      .do(ON_TASK);
    expect(double.outcomes).toEqual(["s1 coded"]);
    const late = new Tablet("fixed").wait(19_900);
    late.room.now = moment(20_050);
    expect(late.do(BORED).outcomes).toEqual(["s1 timed-out"]);
  });

  test("changing a code keeps the time of the first tap", () => {
    const row = new Tablet("fixed").wait(2000).do(BORED).wait(5000).do(CONFUSED).run.rows.get(1);
    expect(row).toMatchObject({ codes: { affect: "confused" }, tapped: { affect: moment(2000) } });
  });

  test("a lone observer's clock waits behind a dialog", () => {
    const tablet = new Tablet("fixed").wait(5000);
    tablet.room.isCovered = true;
    tablet.wait(90_000).do({ type: "uncover" });
    expect([tablet.turn, tablet.run.place.dueMs, tablet.outcomes]).toEqual([[1, "s1"], 115_000, []]);
  });
});

describe("a locked screen", () => {
  test("changes nothing within the interval", () => {
    expect(new Tablet("fixed").wait(2000).lock(10_000).run.place).toMatchObject({ number: 1, dueMs: 20_000 });
  });

  test("is recorded, and a lone observer resumes at the student who missed their turn", () => {
    const tablet = new Tablet("when-coded").wait(1000).do(BORED, ON_TASK).lock(600_000);
    expect(tablet.outcomes).toEqual(["s1 coded", "s2 screen-off"]);
    expect([tablet.turn, tablet.run.place.shown]).toEqual([[3, "s2"], null]);
  });

  test("stops a paired tablet's count once it has plainly left the round", () => {
    const tablet = new Tablet("fixed", 1).lock(LONGEST_CATCH_UP_MS * 50);
    expect([tablet.outcomes, tablet.run.place.shown]).toEqual([["s1 screen-off"], null]);
  });
});

describe("undo", () => {
  test("takes back a change of code, then the code", () => {
    const tablet = new Tablet("fixed").wait(1000).do(BORED, CONFUSED, { type: "undo" });
    expect(tablet.run.rows.get(1)?.codes).toEqual({ affect: "bored" });
    expect(tablet.do({ type: "undo" }).run.rows.size).toBe(0);
  });

  test.each(pacings)(
    "reaches the row before with its times, and costs the next student nothing: %s",
    (pacing) => {
      const tablet = new Tablet(pacing).wait(4000).do(ON_TASK, BORED).wait(17_000).do({ type: "undo" });
      expect(rowOnButtons(tablet.run)).toMatchObject({ number: 1, codes: { behaviour: "on-task" } });
      tablet.wait(19_000).do(CONFUSED);
      expect(tablet.run.rows.get(1)).toMatchObject({
        outcome: "coded",
        codes: { affect: "confused", behaviour: "on-task" },
        shown: moment(0),
        tapped: { affect: moment(4000) },
        original: null,
      });
      expect(tablet.run.place).toMatchObject({ number: 2, correcting: null, dueMs: 60_000 });
    },
  );

  test("reopens a row that timed out", () => {
    const tablet = new Tablet("fixed").wait(21_000).do({ type: "undo" }, BORED, ON_TASK);
    expect([tablet.outcomes, tablet.turn]).toEqual([["s1 coded"], [2, "s2"]]);
  });

  test("takes back an absence", () => {
    const { run } = new Tablet("fixed").wait(1000).do({ type: "absent" }, { type: "undo" });
    expect([absentStudents(run.events).size, rowOnButtons(run)?.participant]).toEqual([0, "s1"]);
  });

  test("does not reach into a lesson that was ended and reopened, where an edit keeps the original", () => {
    const tablet = new Tablet("when-coded")
      .wait(1000)
      .do(BORED, ON_TASK, { type: "end" }, { type: "resume" }, { type: "undo" });
    expect(tablet.run.place.correcting).toBeNull();
    const edit = (participant: string) =>
      ({ type: "edit", number: 1, edit: { participant, codes: {}, note: "" } }) as const;
    expect(tablet.do(edit("s2"), edit("s3")).run.rows.get(1)).toMatchObject({
      participant: "s3",
      original: { participant: "s1", codes: { affect: "bored", behaviour: "on-task" } },
    });
  });
});

describe("the rotation", () => {
  test("passes over a student who is absent until they arrive", () => {
    const tablet = new Tablet("fixed").wait(1000).do({ type: "absent" }).wait(80_000);
    expect(tablet.turn).toEqual([6, "s2"]);
    tablet.do({ type: "attendance", participant: "s1", isAbsent: false }).wait(80_000);
    expect(tablet.turn).toEqual([10, "s1"]);
  });

  test("takes in a new student and drops one who leaves, without changing a row's student", () => {
    const tablet = new Tablet("fixed").wait(21_000).do(BORED);
    tablet.room.rotation = [1, 2.5, 3].map(seat);
    expect(tablet.do({ type: "tick" }).turn).toEqual([3, "s2.5"]);
    expect(tablet.outcomes).toEqual(["s1 timed-out", "s2 timed-out"]);
  });

  test.each([null, 1])(
    "makes no row for a student who lost consent while the screen was off: round %s",
    (round) => {
      const tablet = new Tablet("fixed", round).do({ type: "screen-off" });
      tablet.room.rotation = [2, 3, 4, 5].map(seat);
      tablet.room.now = moment(25_000);
      tablet.do({ type: "screen-on" });
      expect([tablet.turn, tablet.outcomes]).toEqual([[2, "s2"], []]);
    },
  );

  test("Go to jumps either way, but never over a code", () => {
    const tablet = new Tablet("fixed", 1).wait(1000).do(BORED).wait(60_000);
    const goTo = (number: number) => {
      const stop = seatAfter(tablet.room.rotation, tablet.run.place, number - tablet.run.place.number);
      return tablet.do({ type: "go-to", number, stop }).turn;
    };
    expect([lowestGoTo(tablet.run), goTo(1), goTo(153), goTo(2)]).toEqual([
      2,
      [4, "s4"],
      [153, "s3"],
      [2, "s2"],
    ]);
    expect(tablet.outcomes).toEqual(["s1 timed-out"]);
  });

  test("paired tablets that pause together resume together, whichever had coded", () => {
    const [a, b] = [new Tablet("fixed", 1).wait(5000).do(BORED, ON_TASK), new Tablet("fixed", 1).wait(5000)];
    expect(a.do({ type: "pause" }).turn).toEqual(b.do({ type: "pause" }).turn);
  });

  test("goes on after the last row on a device that is new to the lesson", () => {
    const { run, room } = new Tablet("fixed").wait(60_000);
    const moved = openRun(
      { place: null, rows: [...run.rows.values()], events: run.events },
      "l",
      room.rotation,
    );
    expect(moved.place).toMatchObject({ number: 4, participant: "s4", shown: null });
  });
});
