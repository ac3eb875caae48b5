import * as z from "zod";
import { RecordKind } from "../record-kind";

const studyKeySchema = z.object({ check: z.string(), isRetired: z.boolean() });
const heldKeySchema = z.object({ check: z.string(), secret: z.string() });

/**
 * That the study has a key. A typed key can be checked against it, and cannot be worked out from it. Each key has a
 * record, as it made codes that only it can find. No device has to hold a retired one: it was lost, or was the stopgap
 * of a device that added students without the study's.
 */
export type StudyKey = z.infer<typeof studyKeySchema>;

export const studyKeyKind = new RecordKind({
  name: "study-key",
  version: 1,
  reach: "shared",
  schema: studyKeySchema,
  key: ({ check }) => [check],
});

/** A secret that study codes are made with. Whoever has it can try names against codes, so it travels as names do. */
export type HeldKey = z.infer<typeof heldKeySchema>;

export const heldKeyKind = new RecordKind({
  name: "held-key",
  version: 1,
  reach: "private",
  schema: heldKeySchema,
  key: ({ check }) => [check],
});
