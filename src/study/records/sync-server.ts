import * as z from "zod";
import { RecordKind } from "../record-kind";

/** The CouchDB database that this device syncs the study with. */
export const syncServerKind = new RecordKind({
  name: "sync-server",
  version: 1,
  reach: "local",
  schema: z.object({ url: z.string() }),
  key: () => [],
});
