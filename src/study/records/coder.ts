import * as z from "zod";
import { derivedId, naturalKey } from "../ids";
import { RecordKind } from "../record-kind";

const schema = z.object({ id: z.string(), name: z.string().min(1), role: z.enum(["lead", "coder"]) });

export type Coder = z.infer<typeof schema>;

export const coderKind = new RecordKind({
  name: "coder",
  version: 1,
  reach: "shared",
  schema,
  key: (coder) => [coder.id],
});

/** The id follows from the name, so someone who joins on two devices is never compared with themselves. */
export function newCoder(name: string, role: Coder["role"]): Coder {
  return { id: derivedId("coder", naturalKey(name)), name: name.trim(), role };
}
