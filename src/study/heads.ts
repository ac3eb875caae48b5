import { least } from "d3-array";
import { dequal } from "dequal/lite";
import type { Revision } from "./revision";

/** Marks a revision that takes the place of its first parent, which was erased. What replaced that replaces it. */
export const STAND_IN_DEVICE = "erased";

export interface Resolution {
  /** The head whose value is shown. */
  shown: Revision;
  /** The heads that hold the shown value. An ordinary edit names these as parents, so it never hides a conflict. */
  agreeing: string[];
  conflict: boolean;
}

/** The revisions of one entity that no other names as parent: kept values before deletions, then by id. */
export function headsOf(history: readonly Revision[]): Revision[] {
  const children = new Map<string | undefined, number>();
  for (const parent of history.flatMap((revision) => revision.parents))
    children.set(parent, (children.get(parent) ?? 0) + 1);
  const isReplaced = ({ id, device, parents }: Revision): boolean =>
    children.has(id) || (device === STAND_IN_DEVICE && (children.get(parents[0]) ?? 0) > 1);
  return history
    .filter((revision) => !isReplaced(revision))
    .sort((a, b) => Number(a.body === null) - Number(b.body === null) || (a.id < b.id ? -1 : 1));
}

/** An entity's current value. It depends on the set of revisions alone: never on their order or on a clock. */
export function resolve(history: readonly Revision[]): Resolution {
  const heads = headsOf(history);
  const shown =
    heads.find((head) => head.body !== null && !isProvisional(head)) ??
    // By device, so that all of one tablet's seating wins rather than a mixture of two.
    least(heads.filter(isProvisional), (head) => head.device) ??
    heads[0];
  if (!shown) throw new Error("An entity needs at least one revision.");
  const agreeing = heads
    .filter((head) => isProvisional(head) || dequal(head.body, shown.body))
    .map((head) => head.id);
  return { shown, agreeing, conflict: agreeing.length < heads.length };
}

/** A first value that the app filled in and nobody chose. It gives way to any other value without a conflict. */
function isProvisional({ parents, body }: Revision): boolean {
  return parents.length === 0 && (body as { provisional?: unknown } | null)?.provisional === true;
}
