import { range } from "d3-array";
import type { Timing } from "../../../stats/timed-agreement";
import {
  DRAWS,
  timedReport,
  type Variable,
  type VariableReport,
  variableReport,
} from "../../../stats/variable-report";
import type { TimedCode } from "../../../study/agreement/coded-units";

/** Agreement on every code of a study or a table. */
export interface Report {
  /** Names, by column. */
  coders: string[];
  variables: VariableReport[];
  /** What one unit is, such as "trial". */
  unitName: string;
  /** What the bootstrap resamples, in the plural. */
  clusterName: string;
  /** Set where the units are time units. */
  timing: Timing | null;
  /** Whether units with one rating enter the prevalences. */
  countsSingles: boolean;
}

export type ReportSource = Pick<Report, "coders" | "clusterName"> & {
  /** The columns to compare. By default, all. */
  compared?: readonly number[];
} & (
    | { variables: readonly Variable[]; unitName: string; countsSingles: boolean }
    | { codes: readonly TimedCode[]; timing: Timing }
  );

export function reportOn(source: ReportSource, onProgress?: (share: number) => void): Report {
  const { coders, clusterName, compared = range(coders.length) } = source;
  let reported = 0;
  const options = (index: number, count: number) => ({
    coders: compared,
    clusterName,
    draws: DRAWS,
    onProgress: (ofOne: number): void => {
      const share = (index + ofOne) / count;
      if (share - reported >= 0.02) onProgress?.((reported = share));
    },
  });
  if ("codes" in source) {
    const { codes, timing } = source;
    const variables = codes.map((code, index) => timedReport(code, timing, options(index, codes.length)));
    return { coders, clusterName, variables, unitName: "time unit", timing, countsSingles: false };
  }
  const { unitName, countsSingles } = source;
  const variables = source.variables.map((variable, index, all) =>
    variableReport(variable, { ...options(index, all.length), countsSingles }),
  );
  return { coders, clusterName, variables, unitName, timing: null, countsSingles };
}
