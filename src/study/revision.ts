import * as z from "zod";
import { hashText } from "./ids";

const revisionSchema = z.object({
  study: z.string().regex(/^[\w-]+$/),
  entity: z.string(),
  kind: z.string(),
  version: z.int().positive(),
  participant: z.string().nullable(),
  parents: z.array(z.string()),
  author: z.string().nullable(),
  device: z.string(),
  at: z.number(),
  /** Null deletes the entity. */
  body: z.unknown(),
});

export type RevisionFields = z.infer<typeof revisionSchema>;

/** An immutable edit. `line` is what is stored and exchanged, byte for byte; `id` is its hash. */
export interface Revision extends RevisionFields {
  id: string;
  line: string;
}

export function makeRevision(fields: RevisionFields): Revision {
  const { study, entity, kind, version, participant, parents, author, device, at, body } = fields;
  const ordered = { study, entity, kind, version, participant, parents, author, device, at, body };
  const line = JSON.stringify(ordered);
  return { ...ordered, line, id: hashText(line) };
}

/** Reads a line that came from outside this device. */
export function parseRevision(line: string): Revision {
  return { ...revisionSchema.parse(JSON.parse(line)), line, id: hashText(line) };
}
