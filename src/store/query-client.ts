import { type Query, QueryClient } from "@tanstack/react-query";
import { Dexie, type ObservabilitySet, RangeSet, rangesOverlap } from "dexie";
import { database } from "./database";

/** The rows that a query reads: a table, and within it a range of keys unless it reads them all. */
export interface Watched {
  table: string;
  keys?: [from: string[], to: string[]];
}

// Nothing here needs a network: by default TanStack Query would pause even local work while offline.
export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      staleTime: Infinity,
      retry: false,
      structuralSharing: false,
      gcTime: 30_000,
    },
    mutations: { networkMode: "always" },
  },
});

let refreshing: Promise<unknown> = Promise.resolve();

/** Resolves once the queries on screen reflect every write so far. */
export async function refreshed(): Promise<void> {
  await refreshing;
}

// Fires for writes by this page, its workers and other tabs.
Dexie.on("storagemutated", (changed) => {
  const predicate = (query: Query): boolean => isTouched(query, changed);
  // Dropped rather than marked stale, so that a screen never opens on old data and saves it back.
  queryClient.removeQueries({ predicate, type: "inactive" });
  // Invalidating alone would miss a write made during a query's first load.
  const refetch = queryClient
    .cancelQueries({ predicate })
    .then(() => queryClient.invalidateQueries({ predicate }));
  refreshing = Promise.all([refreshing, refetch]).then(() => undefined);
});

function isTouched(query: Query, changed: ObservabilitySet): boolean {
  const watched = (query.meta?.watched ?? []) as Watched[];
  return watched.some(({ table, keys }) => {
    if (changed.all) return true;
    const written = changed[`idb://${database.name}/${table}/`];
    return written !== undefined && (!keys || rangesOverlap(written, new RangeSet(...keys)));
  });
}
