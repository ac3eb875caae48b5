import { range } from "d3-array";
import { database, type RecordRow } from "./database";

const RUN_LENGTH = 32;
/** For fewer entities than this, asking which of them exist saves nothing. */
const FEWEST_TO_SCAN = 4;

/**
 * The current rows of those entities that have one. IndexedDB's cost is in each request, and most entities of an
 * import or a merge are new, so one request first finds which of a run of neighbours exist.
 */
export async function lookUpCurrent(
  study: string,
  entities: readonly string[],
): Promise<Map<string, RecordRow>> {
  const sorted = entities.toSorted();
  const runs = range(0, sorted.length, RUN_LENGTH).map((start) => sorted.slice(start, start + RUN_LENGTH));
  const candidates = await Promise.all(runs.map((run) => possiblyStored(study, run)));
  const rows = await database.current.bulkGet(candidates.flat().map((entity) => [study, entity]));
  return new Map(rows.flatMap((row) => (row ? [[row.entity, row]] : [])));
}

async function possiblyStored(study: string, run: string[]): Promise<string[]> {
  if (run.length < FEWEST_TO_SCAN) return run;
  const limit = run.length + 1;
  const keys = await database.current
    .where(":id")
    .between([study, run[0]], [study, run.at(-1)], true, true)
    .limit(limit)
    .primaryKeys();
  // Other rows lie between these, so the scan may have stopped short.
  if (keys.length === limit) return run;
  const stored = new Set(keys.map(([, entity]) => entity));
  return run.filter((entity) => stored.has(entity));
}
