import * as z from "zod";
import { derivedId } from "../ids";
import { RecordKind } from "../record-kind";

/** The code `?`: no code fits, or the student could not be judged. Every dimension has it without listing it. */
export const UNSURE = "?";

const code = z.object({
  id: z.string(),
  name: z.string().min(1),
  short: z.string().min(1),
  definition: z.string(),
});
const dimension = z.object({ id: z.string(), name: z.string().min(1), codes: z.array(code).min(1) });
const schema = z.object({ version: z.int().positive(), dimensions: z.array(dimension).min(1) });

export type Code = z.infer<typeof code>;
export type Dimension = z.infer<typeof dimension>;
/** A classroom study's codebook. Every version stays; the highest is in use. Ids outlive renaming. */
export type Scheme = z.infer<typeof schema>;

export const schemeKind = new RecordKind({
  name: "scheme",
  version: 1,
  reach: "shared",
  schema,
  // Two devices can save the same version, and lessons on each then cite it. So both stay: see `schemeVersions`.
  key: ({ version, dimensions }) => [version, derivedId(JSON.stringify(dimensions))],
});
