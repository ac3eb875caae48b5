import * as z from "zod";
import { RecordKind } from "../record-kind";

/** Which key the study makes codes with. A typed key can be checked against it, and cannot be worked out from it. */
export const studyKeyKind = new RecordKind({
  name: "study-key",
  version: 1,
  reach: "shared",
  schema: z.object({ check: z.string() }),
  key: () => [],
});

/** A secret that study codes are made with. Whoever has it can try names against codes, so it travels as names do. */
export const heldKeyKind = new RecordKind({
  name: "held-key",
  version: 1,
  reach: "private",
  schema: z.object({ check: z.string(), secret: z.string() }),
  key: ({ check }) => [check],
});
