import { range, sort } from "d3-array";

export interface Scored {
  isPositive: boolean;
  score: number;
}

/** Cases sorted once, for their curve and for the AUCs of many resamples. */
export class Ranking {
  readonly #clusters: Int32Array;
  readonly #positives: Uint8Array;
  /** 1 where the next case has a lower score. */
  readonly #endsTie: Uint8Array;

  /** `cluster` numbers each case's participant from 0. */
  constructor(cases: readonly (Scored & { cluster: number })[]) {
    const highestFirst = sort(cases, ({ score }) => -score);
    this.#clusters = Int32Array.from(highestFirst, ({ cluster }) => cluster);
    this.#positives = Uint8Array.from(highestFirst, ({ isPositive }) => Number(isPositive));
    this.#endsTie = Uint8Array.from(highestFirst, ({ score }, at) =>
      Number(score !== highestFirst[at + 1]?.score),
    );
  }

  /** The AUC when each cluster is there `times[cluster]` times. NaN without both kinds of case. */
  resampledAuc(times: Float64Array): number {
    let [above, negatives, wins, tiedPositives, tiedNegatives] = [0, 0, 0, 0, 0];
    for (let at = 0; at < this.#clusters.length; at++) {
      const weight = times[this.#clusters[at]!]!;
      const positive = weight * this.#positives[at]!;
      tiedPositives += positive;
      tiedNegatives += weight - positive;
      if (this.#endsTie[at] === 0) continue;
      wins += tiedNegatives * (above + tiedPositives / 2);
      above += tiedPositives;
      negatives += tiedNegatives;
      tiedPositives = tiedNegatives = 0;
    }
    return wins / (above * negatives);
  }

  /** Points of false and true positive rate from (0, 0) to (1, 1), thinned to about `most`. */
  curve(most: number): [number, number][] {
    const counts: [number, number][] = [[0, 0]];
    const [total, step] = [this.#positives.length, this.#positives.length / most];
    let [positives, keptAt] = [0, 0];
    for (const seen of range(1, total + 1)) {
      positives += this.#positives[seen - 1]!;
      if (!this.#endsTie[seen - 1] || (seen - keptAt < step && seen < total)) continue;
      counts.push([seen - positives, positives]);
      keptAt = seen;
    }
    return counts.map(([wrong, right]) => [wrong / (total - positives), right / positives]);
  }
}
