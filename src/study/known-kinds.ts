import { RecordKind } from "./record-kind";
import type { Revision } from "./revision";

const modules = import.meta.glob<Record<string, unknown>>(["./records/*.ts", "!**/*.test.ts"], {
  eager: true,
});

export const KNOWN_KINDS: ReadonlyMap<string, RecordKind<unknown>> = new Map(
  Object.values(modules)
    .flatMap((module) => Object.values(module))
    .filter((value) => value instanceof RecordKind)
    .map((kind) => [kind.name, kind]),
);

/** Throws unless a revision from outside is safe to store. A kind that we do not know is kept and passed on. */
export function checkRevision(revision: Revision): void {
  if (!revision.entity.startsWith(`${revision.kind}/`)) {
    throw new Error(`A ${revision.kind} record is filed under another kind.`);
  }
  const kind = KNOWN_KINDS.get(revision.kind);
  if (!kind) return;
  if (kind.reach !== "shared") throw new Error(`A ${kind.name} record never leaves its device.`);
  if (revision.version > kind.version) {
    throw new Error(
      `Its ${kind.name} records come from a newer Cuebook. Update Cuebook, then import it again.`,
    );
  }
  if (revision.body !== null && kind.put(revision.body).entity !== revision.entity) {
    throw new Error(`A ${kind.name} record is filed under the wrong name.`);
  }
}
