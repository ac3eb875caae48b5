import type { AnalysisColumns } from "../records/analysis-columns";
import { columnFor, meaningOf } from "./column-meanings";

type Details = Record<"trial" | "participant", Record<string, string>>;

/** Each trial's age group, from the column that the Analyse tab reads as age. Null where it is not known. */
export function ageGroupsOf(
  trials: readonly Details[],
  choices: AnalysisColumns,
): ({ rank: number; name: string } | null)[] {
  const columns = (["trial", "participant"] as const).flatMap((holder) => {
    const rows = trials.map((details) => new Map(Object.entries(details[holder])));
    const names = new Set(rows.flatMap((row) => [...row.keys()]));
    return [...names].map((name) => ({
      id: `${holder}:${name}`,
      name,
      values: rows.map((row) => row.get(name) ?? ""),
    }));
  });
  const column = columnFor("age", columns, choices);
  if (!column) return trials.map(() => null);
  const { names, of } = meaningOf("age", column, choices);
  return column.values.map(of).map((rank) => (rank === null ? null : { rank, name: names[rank]! }));
}
