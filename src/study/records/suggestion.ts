import * as z from "zod";
import { RecordKind } from "../record-kind";

const probabilities = z.array(z.object({ id: z.string(), probability: z.number().min(0).max(1) }));

const schema = z.object({
  trial: z.string(),
  participant: z.string(),
  /** The id of the model that made it. */
  model: z.string(),
  cues: probabilities,
  levels: probabilities,
});

/** What a model makes of a trial that nobody has coded. It is never a label, and counts in no result. */
export type Suggestion = z.infer<typeof schema>;

/** Assisted coding is on for as long as there are any. */
export const suggestionKind = new RecordKind({
  name: "suggestion",
  version: 1,
  reach: "shared",
  schema,
  key: (suggestion) => [suggestion.trial],
  participant: (suggestion) => suggestion.participant,
});
