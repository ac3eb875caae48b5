import * as z from "zod";
import { RecordKind } from "../record-kind";

const schema = z.object({ uuid: z.string(), unusable: z.string().nullable() });

/** Why the videos of a Lookit response must not be added, if they must not. Its UUID is part of their file names. */
export type ResponseStanding = z.infer<typeof schema>;

export const responseStandingKind = new RecordKind({
  name: "response-standing",
  version: 1,
  reach: "private",
  schema,
  key: ({ uuid }) => [uuid],
});
