/** Sums of products, from which a linear model can be fitted and scored without the rows. */
export interface Moments {
  /** X'X, row by row. */
  gram: Float64Array;
  /** X'y for each target. */
  cross: Float64Array[];
}

export interface WeightedRow {
  x: Float64Array;
  targets: readonly number[];
  weight: number;
}

export function momentsOf(rows: readonly WeightedRow[], width: number, targetCount: number): Moments {
  const gram = new Float64Array(width * width);
  const cross = Array.from({ length: targetCount }, () => new Float64Array(width));
  for (const { x, targets, weight } of rows) {
    for (let i = 0; i < width; i++) {
      const scaled = weight * x[i]!;
      const start = i * width;
      for (let j = 0; j <= i; j++) gram[start + j]! += scaled * x[j]!;
      for (let target = 0; target < targetCount; target++) cross[target]![i]! += scaled * targets[target]!;
    }
  }
  for (let i = 0; i < width; i++) for (let j = 0; j < i; j++) gram[j * width + i] = gram[i * width + j]!;
  return { gram, cross };
}
