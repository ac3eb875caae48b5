import * as z from "zod";
import { RecordKind } from "../record-kind";
import { passSchema } from "./codebook";

/** A new cue or level has no id until it is saved. */
const entry = { id: z.string().nullable(), name: z.string(), definition: z.string() };

const schema = z.object({
  /** The version that was open when editing began. */
  basedOn: z.int(),
  cues: z.array(z.object({ ...entry, key: z.string(), pass: passSchema, examples: z.array(z.string()) })),
  labelName: z.string(),
  levels: z.array(z.object({ ...entry, value: z.string() })),
});

/** The codebook editor's unsaved work, as typed. */
export type CodebookDraft = z.infer<typeof schema>;

export const codebookDraftKind = new RecordKind({
  name: "codebook-draft",
  version: 1,
  reach: "local",
  schema,
  key: () => [],
});
