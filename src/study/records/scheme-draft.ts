import * as z from "zod";
import { RecordKind } from "../record-kind";

/** `key` tells rows apart while they are edited. `id` is null until a row has been saved in a version. */
const row = { key: z.string(), id: z.string().nullable(), name: z.string() };
const code = z.object({ ...row, short: z.string(), definition: z.string() });
const dimension = z.object({ ...row, codes: z.array(code) });
const schema = z.object({ coder: z.string(), fromVersion: z.int(), dimensions: z.array(dimension) });

export type DraftCode = z.infer<typeof code>;
export type DraftDimension = z.infer<typeof dimension>;
/** A lead's unsaved edits to the scheme. Kept on the device, so that leaving the editor loses nothing. */
export type SchemeDraft = z.infer<typeof schema>;

export const schemeDraftKind = new RecordKind({
  name: "scheme-draft",
  version: 1,
  reach: "local",
  schema,
  key: (draft) => [draft.coder],
});
