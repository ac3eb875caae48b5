import { readClock } from "../../device/clock";
import { SaveQueue, type SaveStatus } from "../../store/save-queue";
import { act, type LessonAction } from "../../study/classroom/lesson-actions";
import { changesBetween, type Classroom, type LessonRun, openRun } from "../../study/classroom/lesson-run";
import { isHeld } from "../../study/classroom/pacing";
import type { Change } from "../../study/record-kind";
import { type LoadedRun, queueName, storeRun } from "./stored-run";

export type Surroundings = Pick<Classroom, "lesson" | "scheme" | "rotation">;

export interface LessonView {
  run: LessonRun;
  nowMs: number;
  isHeld: boolean;
  status: SaveStatus;
}

const TICK_MS = 1000;

/** Joins the rules of a lesson to the clock, the page's visibility and the store. */
export class LessonDriver {
  view: LessonView;
  #surroundings: Surroundings;
  #isCovered = false;
  #isAway = true;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #queue: SaveQueue;
  readonly #listeners = new Set<() => void>();
  readonly #closed = new AbortController();

  constructor(study: string, surroundings: Surroundings, loaded: LoadedRun) {
    const { lesson, rotation } = surroundings;
    this.#surroundings = surroundings;
    const store = (changes: Change[]): Promise<void> => storeRun(study, lesson, changes);
    this.#queue = new SaveQueue(queueName(study, lesson.id), store, () => this.#publish({}));
    this.view = {
      run: openRun(loaded, lesson.id, rotation),
      nowMs: 0,
      isHeld: false,
      status: this.#queue.status,
    };
    this.#queue.add(loaded.unsaved);

    const { signal } = this.#closed;
    const follow = (): void => this.#setAway(document.hidden);
    document.addEventListener("visibilitychange", follow, { signal });
    addEventListener("pageshow", follow, { signal });
    addEventListener("pagehide", () => this.#setAway(true), { signal });
    addEventListener(
      "beforeunload",
      (event) => this.view.status.kind === "failed" && event.preventDefault(),
      { signal },
    );
    follow();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly dispatch = (action: LessonAction): void => {
    if (this.#isAway) return;
    const room = { ...this.#surroundings, now: readClock(), isCovered: this.#isCovered };
    const before = this.view.run;
    const run = act(before, action, room);
    if (run !== before) this.#queue.add(changesBetween(before, run));
    this.#publish({ run, nowMs: room.now.monotonicMs, isHeld: isHeld(run, room) });
    this.#schedule();
  };

  setSurroundings(surroundings: Surroundings): void {
    this.#surroundings = surroundings;
    this.dispatch({ type: "tick" });
  }

  setCovered(isCovered: boolean): void {
    if (isCovered === this.#isCovered) return;
    this.dispatch({ type: isCovered ? "tick" : "uncover" });
    this.#isCovered = isCovered;
    this.dispatch({ type: "tick" });
  }

  /** With `isRobbed`, another tab has the lesson by now, and this one must write nothing more. */
  close(isRobbed: boolean): void {
    if (!isRobbed) this.#setAway(true);
    this.#isAway = true;
    clearTimeout(this.#timer);
    this.#closed.abort();
    this.#queue.close();
  }

  #setAway(isAway: boolean): void {
    if (isAway === this.#isAway) return;
    this.#isAway = false;
    this.dispatch({ type: isAway ? "screen-off" : "screen-on" });
    this.#isAway = isAway;
    if (isAway) this.#queue.copyUnsaved();
  }

  /** Wakes at the next deadline, and at least every second: for the countdown, and to notice a clock that is set. */
  #schedule(): void {
    const { run, nowMs } = this.view;
    const { dueMs, readyMs, correcting } = run.place;
    const waits = [readyMs - nowMs, (dueMs - nowMs) % TICK_MS, (correcting?.dueMs ?? 0) - nowMs, TICK_MS];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.dispatch({ type: "tick" }),
      Math.min(...waits.filter((ms) => ms > 0)),
    );
  }

  #publish(change: Partial<LessonView>): void {
    this.view = { ...this.view, ...change, status: this.#queue.status };
    for (const listener of this.#listeners) listener();
  }
}
