import * as z from "zod";
import { derivedId, naturalKey } from "../ids";
import { RecordKind } from "../record-kind";

const schema = z.object({ id: z.string(), name: z.string().min(1) });

export type SchoolClass = z.infer<typeof schema>;

export const classKind = new RecordKind({
  name: "class",
  version: 1,
  reach: "shared",
  schema,
  key: (schoolClass) => [schoolClass.id],
});

export function newClass(name: string): SchoolClass {
  return { id: derivedId("class", naturalKey(name)), name: name.trim() };
}

/** What an export calls a class. One is often named after its teacher or school, and its id could be checked against a list of those. */
export function classAlias(study: string, classId: string): string {
  return `class-${derivedId(study, classId).slice(0, 6)}`;
}
