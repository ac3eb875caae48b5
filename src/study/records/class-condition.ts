import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({ classId: z.string(), condition: z.string().min(1) });

/** The condition that a class is in. Apart from the class, so that importing its roster elsewhere is no conflict. */
export const classConditionKind = new RecordKind({
  name: "class-condition",
  version: 1,
  reach: "shared",
  schema,
  key: ({ classId }) => [classId],
});
