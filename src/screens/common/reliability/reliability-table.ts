import { formatAgainst } from "../../../stats/criterion";
import { formatDecimal, formatEstimate, type Interval } from "../../../stats/estimate";
import type { CategoryReliability, Figure } from "../../../stats/reliability";
import { eventAgreement, PRESENT } from "../../../stats/timed-agreement";
import type { VariableReport } from "../../../stats/variable-report";
import { percent } from "../../../ui/wording";
import type { Report } from "./reliability-report";
import type { StudyReport } from "./study-reliability";

/** Under either of these, kappa turns on a handful of cases. */
const FEW_POSITIVES = 10;
const LOW_PREVALENCE = 0.05;

/** A line of the reliability table: a cue, a whole label or dimension, or one of its codes against the rest. */
export interface ReliabilityRow {
  name: string;
  variable: VariableReport;
  isCategory: boolean;
  kappa: Figure;
  ac1: Figure;
  /** The bootstrap's, or else the large-sample one. */
  interval: (Interval & { isBootstrap: boolean }) | null;
  /** Null for a whole label or dimension, which has no one positive answer. */
  positive: CategoryReliability | null;
}

export function reliabilityRows(variables: readonly VariableReport[]): ReliabilityRow[] {
  return variables.flatMap((variable) => {
    const { name, scale, kappa, ac1, largeSample, perCategory, categories } = variable;
    const whole: ReliabilityRow = {
      name,
      variable,
      isCategory: false,
      kappa,
      ac1,
      interval: bootstrapInterval(kappa) ?? (largeSample && { ...largeSample, isBootstrap: false }),
      positive: scale === "cue" ? perCategory[PRESENT]! : null,
    };
    if (scale === "cue" || variable.isAlternative || variable.n === 0) return [whole];
    const parts = perCategory.map((positive, category) => ({
      name: categories[category]!,
      variable,
      isCategory: true,
      kappa: positive.kappa,
      ac1: positive.ac1,
      interval: bootstrapInterval(positive.kappa),
      positive,
    }));
    return [whole, ...parts];
  });
}

export function bootstrapInterval(figure: Figure): ReliabilityRow["interval"] {
  if (figure.kind === "undefined" || figure.interval.kind === "undefined") return null;
  return { low: figure.interval.low, high: figure.interval.high, isBootstrap: true };
}

export function isRare({ positive }: ReliabilityRow): boolean {
  if (!positive || positive.positives === 0) return false;
  return positive.positives < FEW_POSITIVES || positive.prevalence < LOW_PREVALENCE;
}

export function bracketed(interval: Interval | null): string {
  return interval ? `[${formatDecimal(interval.low)}, ${formatDecimal(interval.high)}]` : "";
}

export function percentText(share: Figure | number | null): string {
  if (share === null || typeof share === "number") return share === null ? "" : percent(share, 1);
  return share.kind === "value" ? percent(share.value, 1) : formatEstimate(share);
}

/** The table for a paper, as text. It names no coder and no participant. */
export function reliabilityTable(
  report: Report | StudyReport,
  criterion: number,
): { header: string[]; rows: string[][] } {
  const header = [
    "Code",
    "n",
    "Prevalence",
    "Positives",
    "Agreement",
    "Positive agreement",
    "Kappa",
    "Kappa 95% CI",
    "AC1",
    "AC1 95% CI",
    ...(report.timing ? ["Matched events", "Unmatched events", "Event agreement"] : []),
    "Note",
  ];
  const caveats =
    "study" in report
      ? [report.study.simulated && "Simulated data.", report.withheld.length > 0 && "Part of the study only."]
      : [];
  const rows = reliabilityRows(report.variables).map((row) => {
    const { name, variable, isCategory, positive, kappa, ac1, interval } = row;
    const { events } = variable;
    return [
      isCategory ? `${variable.name}: ${name}` : name,
      String(variable.n),
      percentText(positive && variable.n > 0 ? positive.prevalence : null),
      String(positive?.positives ?? ""),
      percentText(isCategory ? null : variable.agreement),
      positive ? formatEstimate(positive.positiveAgreement) : "",
      formatAgainst(kappa, criterion),
      bracketed(interval),
      formatEstimate(ac1),
      bracketed(bootstrapInterval(ac1)),
      ...(events
        ? [String(events.matched), String(events.unmatched), percentText(eventAgreement(events))]
        : []),
      [...caveats, noteOn(row)].filter(Boolean).join(" "),
    ];
  });
  return { header, rows };
}

function noteOn({ variable, kappa, interval }: ReliabilityRow): string {
  if (kappa.kind === "undefined") return kappa.reason;
  const name = `${variable.kappaName} kappa.`;
  if (kappa.interval.kind === "interval") return name;
  return `${name} ${interval ? "Large-sample interval." : "No interval."} ${kappa.interval.reason}`;
}
