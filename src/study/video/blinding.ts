import type { Change, Current } from "../record-kind";
import type { Pass } from "../records/codebook";
import type { Label } from "../records/label";
import { type Look, lookKind } from "../records/look";
import type { Trial } from "../records/trial";

export const PASSES: readonly Pass[] = ["muted", "unmuted"];

/** Tells whether a pass was finished after its coder's recorded look at the trial. */
export function codedAfterLook(looks: readonly Current<Look>[]): (label: Label) => boolean {
  // Of two competing looks, the one that is not shown may be the earlier.
  const unblinded = new Map(
    looks.map(({ body, conflict }) => [`${body.coder}/${body.trial}`, conflict ? PASSES : body.unblinded]),
  );
  return ({ coder, trial, pass }) => unblinded.get(`${coder}/${trial}`)?.includes(pass) ?? false;
}

/** What one coder may be shown: a trial's other labels, metadata, predictions and sound wait until it is open. */
export class Blinding {
  readonly #coder: string;
  readonly #finished = new Map<string, Pass[]>();
  readonly #looked: Set<string>;

  constructor(coder: string, labels: readonly Label[], looks: readonly Look[]) {
    this.#coder = coder;
    this.#looked = new Set(looks.filter((look) => look.coder === coder).map((look) => look.trial));
    for (const label of labels) {
      if (label.coder !== coder || label.stage !== "finished") continue;
      this.#finished.set(label.trial, [...(this.#finished.get(label.trial) ?? []), label.pass]);
    }
  }

  /** They have finished both passes, or their look at it is on record. */
  isOpen(trial: string): boolean {
    return this.#looked.has(trial) || this.#unfinished(trial).length === 0;
  }

  /** The records that open these trials to a lead. Commit them before showing anything. */
  looksAt(trials: readonly Pick<Trial, "id" | "participant">[]): Change[] {
    return trials
      .filter(({ id }) => !this.isOpen(id))
      .map(({ id, participant }) =>
        lookKind.put({ coder: this.#coder, trial: id, participant, unblinded: this.#unfinished(id) }),
      );
  }

  #unfinished(trial: string): Pass[] {
    return PASSES.filter((pass) => !this.#finished.get(trial)?.includes(pass));
  }
}
