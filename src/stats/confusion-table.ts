import { sum } from "d3-array";

/** Square counts: a row for each code of the first coder (or the truth), a column for each of the second. */
export type ConfusionTable = readonly (readonly number[])[];

export interface Margins {
  rows: number[];
  columns: number[];
  total: number;
  agreeing: number;
}

/** Rows and columns follow `categories`, used or not. */
export function confusionTable<Category>(
  categories: readonly Category[],
  pairs: Iterable<readonly [Category, Category]>,
): ConfusionTable {
  const positions = new Map(categories.map((category, index) => [category, index]));
  const position = (category: Category): number => {
    const found = positions.get(category);
    if (found === undefined) throw new Error(`"${String(category)}" is not one of the categories.`);
    return found;
  };
  const table = zeroTable(categories.length);
  for (const [first, second] of pairs) table[position(first)]![position(second)]!++;
  return table;
}

export function zeroTable(size: number): number[][] {
  const row = Array.from({ length: size }, () => 0);
  return row.map(() => row.slice());
}

export function margins(table: ConfusionTable): Margins {
  const rows = table.map(() => 0);
  const columns = table.map(() => 0);
  let agreeing = 0;
  table.forEach((cells, row) => {
    for (let column = 0; column < cells.length; column++) {
      rows[row]! += cells[column]!;
      columns[column]! += cells[column]!;
    }
    agreeing += cells[row]!;
  });
  return { rows, columns, total: sum(rows), agreeing };
}

/** For each category, the 2 x 2 table of that category (first) against all the others. */
export function againstTheRest(table: ConfusionTable): ConfusionTable[] {
  const { rows, columns, total } = margins(table);
  return table.map((cells, category) => {
    const both = cells[category]!;
    const onlyFirst = rows[category]! - both;
    const onlySecond = columns[category]! - both;
    return [
      [both, onlyFirst],
      [onlySecond, total - both - onlyFirst - onlySecond],
    ];
  });
}
