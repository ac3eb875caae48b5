import type { Change } from "../record-kind";
import { type Trial, trialKind } from "../records/trial";
import type { Revision } from "../revision";
import { realHeads } from "../withdrawal";
import { movedBody } from "./trial-move";

/**
 * A device that had not heard of a trial's move files its labels under the old child. The trial decides whose they
 * are: `theirs` must be erased with this participant, and `others` put the rest out of the withdrawal's way.
 */
export function strayRecords(
  histories: readonly (readonly Revision[])[],
  participant: string,
): { theirs: Revision[]; others: Change[] } {
  const owners = new Map<string, string>();
  for (const history of histories.filter(([first]) => first?.kind === trialKind.name)) {
    const heads = realHeads(history).flatMap(({ body }) => (body as Trial | null) ?? []);
    if (new Set(heads.map((trial) => trial.participant)).size === 1)
      owners.set(heads[0]!.id, heads[0]!.participant);
  }
  const ownerOf = ({ body }: Revision): string | undefined =>
    owners.get((body as { trial?: string } | null)?.trial ?? "");
  const theirs = histories
    .filter((history) => history.some((revision) => ownerOf(revision) === participant))
    .flatMap((history) =>
      history.filter((each) => each.participant !== null && each.participant !== participant),
    );
  const others = histories
    .filter((history) => history.some((revision) => revision.participant === participant))
    .flatMap((history): Change[] => {
      const [head, ...rivals] = realHeads(history);
      const owner = head && rivals.length === 0 && head.participant === participant && ownerOf(head);
      if (!owner || owner === participant) return [];
      const { kind, version, entity, body } = head;
      return [{ reach: "shared", kind, version, entity, participant: owner, body: movedBody(body, owners) }];
    });
  return { theirs, others };
}
