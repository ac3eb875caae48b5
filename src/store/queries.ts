import type { UseSuspenseQueryOptions } from "@tanstack/react-query";
import type { Current, KeyPart, Reach, RecordKind } from "../study/record-kind";
import type { Study } from "../study/records/study";
import { keysUnder, tableFor } from "./database";
import type { Watched } from "./query-client";
import { readRecord, readRecords, readStudies } from "./reads";

export type StoreQuery<Data> = Pick<UseSuspenseQueryOptions<Data>, "queryKey" | "meta"> & {
  queryFn: (context: { signal: AbortSignal }) => Promise<Data>;
};

interface Watchable {
  reach: Reach;
  entity: () => string;
}

export function recordsQuery<Body>(
  study: string,
  kind: RecordKind<Body>,
  ...prefix: KeyPart[]
): StoreQuery<Current<Body>[]> {
  const entity = kind.entity(...prefix);
  const watched = [watch(study, kind.reach, entity)];
  return watching(["records", study, entity], watched, () => readRecords(study, kind, ...prefix));
}

export function recordQuery<Body>(
  study: string,
  kind: RecordKind<Body>,
  ...key: KeyPart[]
): StoreQuery<Current<Body> | null> {
  const entity = kind.entity(...key);
  const watched = [watch(study, kind.reach, entity)];
  return watching(["record", study, entity], watched, () => readRecord(study, kind, ...key));
}

/** Any read, or computation from reads. It runs again when a record of these kinds changes, or any shared one. */
export function studyQuery<Data>(
  study: string,
  name: readonly unknown[],
  kinds: readonly Watchable[] | "all",
  read: StoreQuery<Data>["queryFn"],
): StoreQuery<Data> {
  const watched =
    kinds === "all"
      ? [watch(study, "shared", "")]
      : kinds.map((kind) => watch(study, kind.reach, kind.entity()));
  return watching(["study", study, ...name], watched, read);
}

export function studiesQuery(): StoreQuery<Study[]> {
  return watching(["studies"], [{ table: tableFor("shared").name }], readStudies);
}

function watch(study: string, reach: Reach, prefix: string): Watched {
  return { table: tableFor(reach).name, keys: keysUnder(study, prefix) };
}

function watching<Data>(
  queryKey: unknown[],
  watched: Watched[],
  queryFn: StoreQuery<Data>["queryFn"],
): StoreQuery<Data> {
  return { queryKey, queryFn, meta: { watched } };
}
