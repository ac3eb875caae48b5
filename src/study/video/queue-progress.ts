import { greatest } from "d3-array";
import type { Current } from "../record-kind";
import type { Pass } from "../records/codebook";
import type { Label } from "../records/label";
import { isFinished } from "./two-pass";

/** How far one coder is through their queue. Labels on trials that are not in it do not count. */
export class QueueProgress<Trial extends { id: string }> {
  readonly queue: readonly Trial[];
  readonly #positions: Map<string, number>;
  readonly #labels: Current<Label>[];
  readonly #finished: Record<Pass, Set<string>> = { muted: new Set(), unmuted: new Set() };

  constructor(queue: readonly Trial[], labels: readonly Current<Label>[]) {
    this.queue = queue;
    this.#positions = new Map(queue.map(({ id }, position) => [id, position]));
    this.#labels = labels.filter(({ body }) => this.#positions.has(body.trial));
    for (const { body } of this.#labels) if (isFinished(body)) this.finish(body.pass, body.trial);
  }

  /** From 0, or -1 for a trial that is not in the queue. */
  positionOf(trial: string): number {
    return this.#positions.get(trial) ?? -1;
  }

  isStarted(pass: Pass): boolean {
    return this.#labels.some(({ body }) => body.pass === pass);
  }

  finishedCount(pass: Pass): number {
    return this.#finished[pass].size;
  }

  finish(pass: Pass, trial: string): void {
    this.#finished[pass].add(trial);
  }

  /** The next trial waiting for this pass. From the end of the queue it goes back for those that were skipped. */
  after(pass: Pass, trial: string | null): Trial | null {
    const from = trial === null ? 0 : this.positionOf(trial) + 1;
    for (let step = 0; step < this.queue.length; step++) {
      const next = this.queue[(from + step) % this.queue.length];
      if (next && next.id !== trial && this.#isWaiting(pass, next.id)) return next;
    }
    return null;
  }

  /** Where the coder stopped: at the draft that they last touched, or after the trial that they last finished. */
  resume(pass: Pass): Trial | null {
    const ofPass = this.#labels.filter(({ body }) => body.pass === pass);
    const last = greatest(ofPass, ({ at }) => at)?.body.trial ?? null;
    if (last !== null && this.#isWaiting(pass, last)) return this.queue[this.positionOf(last)] ?? null;
    return this.after(pass, last);
  }

  #isWaiting(pass: Pass, trial: string): boolean {
    return !this.#finished[pass].has(trial) && (pass === "muted" || this.#finished.muted.has(trial));
  }
}
