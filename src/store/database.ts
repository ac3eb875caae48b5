import { Dexie, type Table } from "dexie";
import type { Reach } from "../study/record-kind";

export interface RevisionRow {
  study: string;
  entity: string;
  id: string;
  line: string;
}

export interface RecordRow {
  study: string;
  entity: string;
  version: number;
  participant: string | null;
  /** Null once deleted. */
  body: unknown;
  author: string | null;
  at: number;
  /** The parents of the next edit. Empty for records without history. */
  heads: string[];
  /** These two are set on few rows, so their indexes cost a tap nothing. */
  isStudy?: 1;
  conflictIn?: string;
}

export type RecordTable = Table<RecordRow, [study: string, entity: string]>;

export const database = new Dexie("cuebook", {
  chromeTransactionDurability: "strict",
  cache: "disabled",
}) as Dexie & {
  revisions: Table<RevisionRow, [study: string, entity: string, id: string]>;
  /** The current value of each entity. It follows from `revisions`, and changes in the same transaction. */
  current: RecordTable;
  private: RecordTable;
  local: RecordTable;
  device: Table<{ id: string }, string>;
};

database.version(1).stores({
  revisions: "[study+entity+id]",
  current: "[study+entity], isStudy, conflictIn",
  private: "[study+entity]",
  local: "[study+entity]",
  device: "id",
});

let isSuperseded = false;

// A newer Cuebook is upgrading the database in another tab. Returning false stops Dexie from reopening it here.
database.on("versionchange", () => {
  isSuperseded = true;
  database.close();
  return false;
});

/** Has the next read or write open a new connection. iOS leaves a page that was in the background with a dead one. */
export function reconnect(): void {
  if (!isSuperseded) database.close({ disableAutoOpen: false });
}

export function tableFor(reach: Reach): RecordTable {
  return reach === "shared" ? database.current : database[reach];
}

/** The bounds of a study's keys whose entity starts with `prefix`. Entity names are ASCII. */
export function keysUnder(study: string, prefix: string): [from: string[], to: string[]] {
  return [
    [study, prefix],
    [study, `${prefix}\uFFFF`],
  ];
}
