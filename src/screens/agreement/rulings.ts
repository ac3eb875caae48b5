import { useState } from "react";
import { readRecord } from "../../store/reads";
import {
  type Dispute,
  edited,
  NO_RULING,
  type Ruling,
  type RulingEdit,
} from "../../study/agreement/disputes";
import type { Change } from "../../study/record-kind";
import { observationAdjudicationKind, trialAdjudicationKind } from "../../study/records/adjudication";
import { useCommit, useSession } from "../common/session";

interface Rulings {
  /** Those changed on this screen, by the dispute's key. They show at once, so that keys never wait for the disk. */
  changed: ReadonlyMap<string, Ruling>;
  edit: (dispute: Dispute, edit: RulingEdit) => void;
  isSaving: boolean;
  error: Error | null;
}

interface Made {
  dispute: Dispute;
  edit: RulingEdit;
}

/** Saves each of a lead's decisions as it is made. One that cannot be saved is taken off the screen again. */
export function useRulings(): Rulings {
  const { study } = useSession();
  const commit = useCommit();
  const [made, setMade] = useState<readonly Made[]>([]);
  const [pending, setPending] = useState(0);
  const [error, setError] = useState<Error | null>(null);

  async function save(entry: Made): Promise<void> {
    setMade((before) => [...before, entry]);
    setPending((count) => count + 1);
    try {
      await commit(() => changesFor(study.id, entry));
    } catch (cause) {
      setMade((before) => before.filter((other) => other !== entry));
      setError(
        new Error(`A decision was not saved, and is open again. ${(cause as Error).message}`, { cause }),
      );
    } finally {
      setPending((count) => count - 1);
    }
  }

  const changed = new Map<string, Ruling>();
  for (const { dispute, edit } of made)
    changed.set(dispute.key, edited(changed.get(dispute.key) ?? dispute.ruling, edit));
  return { changed, edit: (dispute, edit) => void save({ dispute, edit }), isSaving: pending > 0, error };
}

/** Edits what is stored now, so that decisions on other items that came from elsewhere meanwhile are kept. */
async function changesFor(
  study: string,
  { dispute: { subject, participant }, edit }: Made,
): Promise<Change[]> {
  if (subject.kind === "trial") {
    const trial = subject.trial.id;
    const stored = await readRecord(study, trialAdjudicationKind, trial);
    return [trialAdjudicationKind.put({ ...edited(stored?.body ?? NO_RULING, edit), trial, participant })];
  }
  return Promise.all(
    subject.places.map(async ({ lesson, number }) => {
      const stored = await readRecord(study, observationAdjudicationKind, lesson, number, participant);
      return observationAdjudicationKind.put({
        ...edited({ ...NO_RULING, ...stored?.body }, edit),
        lesson,
        number,
        participant,
      });
    }),
  );
}
