import * as z from "zod";
import { RecordKind } from "../record-kind";

export const featureSchema = z.object({ name: z.string(), modality: z.string() });

const tableSchema = z.object({
  /** Follows from the contents. Rows of any other table, which a merge can leave, are not read. */
  id: z.string(),
  features: z.array(featureSchema),
  states: z.array(z.string()),
});

/** One student's rows of a table. */
const rowsSchema = z.object({
  table: z.string(),
  participant: z.string(),
  rows: z.array(
    z.object({
      /** Groups are numbered: a class is often named after its teacher. */
      group: z.int().nullable(),
      values: z.array(z.number().nullable()),
      labels: z.array(z.number().nullable()),
      /** Whether the row after it is the student's next observation. */
      isFollowed: z.boolean(),
    }),
  ),
});

/** The study's ready-made feature table. */
export type FeatureTable = z.infer<typeof tableSchema>;

export const featureTableKind = new RecordKind({
  name: "feature-table",
  version: 1,
  reach: "shared",
  schema: tableSchema,
  key: () => [],
});

export const featureRowsKind = new RecordKind({
  name: "feature-rows",
  version: 1,
  reach: "shared",
  schema: rowsSchema,
  key: (rows) => [rows.table, rows.participant],
  participant: (rows) => rows.participant,
});
