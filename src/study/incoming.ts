import { KNOWN_KINDS } from "./known-kinds";
import { type Study, studyKind } from "./records/study";
import { parseRevision, type Revision } from "./revision";

/** Reads a line from a bundle or a QR code, and throws unless it is safe to store in that study. */
export function incomingRevision(study: string, line: string): Revision {
  const revision = parseLine(line);
  if (revision.study !== study) throw new Error("It mixes the records of two studies.");
  if (!/^[ -~]+$/.test(revision.entity) || !revision.entity.startsWith(`${revision.kind}/`))
    throw misfiled(revision);
  const kind = KNOWN_KINDS.get(revision.kind);
  // A kind that we do not know is kept and passed on.
  if (!kind) return revision;
  if (kind.reach !== "shared")
    throw new Error(`It holds a ${kind.name} record, which never leaves its device.`);
  if (revision.version > kind.version) {
    throw new Error(
      `Its ${kind.name} records come from a newer Cuebook. Update Cuebook, then import it again.`,
    );
  }
  if (revision.body !== null && kind.put(revision.body).entity !== revision.entity) throw misfiled(revision);
  if (revision.entity === studyKind.entity() && (revision.body as Study | null)?.id !== study)
    throw misfiled(revision);
  return revision;
}

export function parseLine(line: string): Revision {
  try {
    return parseRevision(line);
  } catch (error) {
    throw new Error("One of its records is damaged. Export it again.", { cause: error });
  }
}

function misfiled(revision: Revision): Error {
  return new Error(`One of its ${revision.kind} records is filed under the wrong name.`);
}
