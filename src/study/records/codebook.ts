import * as z from "zod";
import { derivedId } from "../ids";
import { RecordKind } from "../record-kind";

export const passSchema = z.enum(["muted", "unmuted"]);

const cue = z.object({
  id: z.string(),
  name: z.string().min(1),
  definition: z.string(),
  /** The letter that marks it, in lower case. */
  key: z.string(),
  pass: passSchema,
  /** Ids of trials that show it. */
  examples: z.array(z.string()),
});
const level = z.object({
  id: z.string(),
  name: z.string().min(1),
  value: z.number(),
  definition: z.string(),
});

const schema = z.object({
  version: z.int().positive(),
  cues: z.array(cue),
  /** The trial's overall label. Levels run from lowest to highest, on the keys 1 to 9. */
  label: z.object({ name: z.string().min(1), levels: z.array(level).min(2).max(9) }),
});

export type Pass = z.infer<typeof passSchema>;
export type Cue = z.infer<typeof cue>;
export type Level = z.infer<typeof level>;
/** A video study's codebook. Every version stays; the highest is in use. Ids outlive renaming. */
export type Codebook = z.infer<typeof schema>;

export const codebookKind = new RecordKind({
  name: "codebook",
  version: 1,
  reach: "shared",
  schema,
  // Two devices can save the same version, and labels on each then cite it. So both stay: see `codebookVersion`.
  key: ({ version, cues, label }) => [version, derivedId(JSON.stringify([cues, label]))],
});
