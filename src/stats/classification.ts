import { mean, sum } from "d3-array";
import { type ConfusionTable, margins } from "./confusion-table";

export interface ClassificationScores {
  accuracy: number;
  /** Over the classes that occur in the truth or in the predictions, as scikit-learn does. */
  macroF1: number;
  /** Each class counts as often as it is true, so a rare one hardly matters. */
  weightedF1: number;
}

/** Rows are the truth and columns the predictions. The table must hold at least one case. */
export function classificationScores(table: ConfusionTable): ClassificationScores {
  const { rows, columns, total, agreeing } = margins(table);
  const occurring = rows
    .map((support, index) => ({ support, cases: support + columns[index]!, hits: table[index]![index]! }))
    .filter(({ cases }) => cases > 0)
    .map(({ support, cases, hits }) => ({ support, f1: (2 * hits) / cases }));
  return {
    accuracy: agreeing / total,
    macroF1: mean(occurring, ({ f1 }) => f1)!,
    weightedF1: sum(occurring, ({ f1, support }) => f1 * support) / total,
  };
}

/** Mean absolute error and R squared, where each class stands for a number. R squared is null if the truth is constant. */
export function numericErrors(
  table: ConfusionTable,
  values: readonly number[],
): { mae: number; r2: number | null } {
  const { rows, total } = margins(table);
  const errors = (size: (error: number) => number): number =>
    sum(table, (cells, row) => sum(cells, (count, column) => count * size(values[column]! - values[row]!)));
  const centre = sum(rows, (count, row) => count * values[row]!) / total;
  const spread = sum(rows, (count, row) => count * (values[row]! - centre) ** 2);
  const varies = new Set(values.filter((_, row) => rows[row]! > 0)).size > 1;
  return { mae: errors(Math.abs) / total, r2: varies ? 1 - errors((error) => error ** 2) / spread : null };
}

/** The table that always answering one class would give on the same cases. */
export function constantAnswer(table: ConfusionTable, answer: number): ConfusionTable {
  return table.map((cells) => cells.map((_, column) => (column === answer ? sum(cells) : 0)));
}
