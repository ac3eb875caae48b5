import type { Change } from "../record-kind";
import { type Assignment, assignmentKind } from "../records/assignment";
import type { Trial } from "../records/trial";

/** The assignments after some trials have gone to other participants, each with its coders. */
export function movedAssignments(
  assignments: readonly Assignment[],
  moved: ReadonlyMap<Trial["id"], string>,
): Change[] {
  const next = new Map(
    assignments.map(({ participant }): [string, Assignment["trials"]] => [participant, []]),
  );
  for (const { participant, trials } of assignments) {
    for (const entry of trials) {
      const owner = moved.get(entry.trial) ?? participant;
      if (!next.has(owner)) next.set(owner, []);
      next.get(owner)?.push(entry);
    }
  }
  return [...next].map(([participant, trials]) => assignmentKind.put({ participant, trials }));
}

/** A record of any kind that names a trial and its participant, once that trial has moved. Null if it has not. */
export function movedBody(body: unknown, moved: ReadonlyMap<Trial["id"], string>): object | null {
  if (typeof body !== "object" || !body || !("trial" in body) || !("participant" in body)) return null;
  const participant = moved.get(String(body.trial));
  return participant === undefined ? null : { ...body, participant };
}
