import { extent, median, sum } from "d3-array";
import { formatAgainst, meetsCriterion } from "../../../stats/criterion";
import { formatDecimal, formatEstimate } from "../../../stats/estimate";
import { eventAgreement } from "../../../stats/timed-agreement";
import { DRAWS } from "../../../stats/variable-report";
import type { FinalReport } from "../../../study/agreement/final-labels";
import { counted, percent } from "../../../ui/wording";
import type { Report } from "./reliability-report";
import { bracketed, isRare, percentText, type ReliabilityRow, reliabilityRows } from "./reliability-table";
import type { LeftOut, StudyReport } from "./study-reliability";

const LIST = new Intl.ListFormat("en-GB");
/** A longer list of codes is left to the table. */
const MOST_NAMED = 8;

/** Completes "3 labels ...". */
export const EXCLUSIONS: Record<LeftOut["reason"], string> = {
  "no-consent": "of participants without consent",
  conflict: "with conflicting records",
  excluded: "of excluded trials",
  repeated: "of trials that repeat an earlier run",
  practice: "from practice lessons",
  qualification: "given to qualify against a gold set",
  assisted: "made with a model's suggestions",
  unblinded: "made after unblinding",
};

const FINAL_RULES: Record<FinalReport["rule"]["method"], string> = {
  adjudicated: "a disagreement was either adjudicated or dropped",
  primary: "a disagreement went to the primary coder",
  majority: "a disagreement went to the majority",
  drop: "codes on which the coders disagreed were dropped",
};

/** How agreement was measured and what it was, written from the data. It names no coder and no participant. */
export function methodsParagraph(report: Report | StudyReport, criterion: number): string {
  const rows = reliabilityRows(report.variables).filter((row) => !row.isCategory && row.variable.n > 0);
  if (rows.length === 0)
    return "No unit was coded independently by two coders, so agreement was not measured.";
  const coders = new Set(rows.flatMap(({ variable }) => variable.coders)).size;
  const isStudy = "study" in report;
  return [
    ...(isStudy ? design(report, coders) : [tableDesign(report, coders)]),
    timedMethod(report),
    ...statistics(report, rows),
    ...rows.filter(({ variable }) => variable.scale !== "cue").map((row) => scaleResult(row, criterion)),
    ...cueResults(
      rows.filter(({ variable }) => variable.scale === "cue"),
      criterion,
    ),
    eventResult(report),
    isStudy && report.final && finalLabels(report.final),
  ]
    .filter(Boolean)
    .join(" ");
}

function design(report: StudyReport, coders: number): (string | false)[] {
  const { study, settings, doubleCoded, codedOnce, participants, leftOut, fromRounds } = report;
  const isVideo = study.kind === "video";
  const all = doubleCoded + codedOnce;
  const omissions = leftOut.map(
    ({ reason, count }) => `${counted(count, isVideo ? "label" : "observation")} ${EXCLUSIONS[reason]}`,
  );
  return [
    study.simulated && "These data are simulated.",
    report.withheld.length > 0 &&
      "These figures leave out trials that their reader has yet to code, so they are not those of the whole study.",
    `Of ${counted(all, isVideo ? "coded trial" : "observation")}, ${doubleCoded.toLocaleString("en")} ` +
      `(${percent(doubleCoded / all)}), from ${counted(participants, isVideo ? "participant" : "student")}, ` +
      `${doubleCoded === 1 ? "was" : "were"} coded independently by ` +
      `${coders > 2 ? `at least two of ${coders}` : "two"} ${isVideo ? "coders" : "observers"}.`,
    fromRounds > 0 && `Of these, ${fromRounds.toLocaleString("en")} came from qualification rounds.`,
    !isVideo &&
      "Observations were matched by round, number and student or, in lessons coded without pairing, by student " +
        `and time within ${settings.matchWithinMs / 1000} s.`,
    "Agreement was computed on the original codes, before any amendment or adjudication.",
    omissions.length > 0 && `We left out ${LIST.format(omissions)}.`,
    isVideo && "A cue that could not be seen or was not coded counted as missing.",
    isVideo && !report.timing && "The overall label is the one given with the sound off.",
    !isVideo && (settings.unsure === "count" ? "“?” counted as a code." : "Pairs with a “?” were left out."),
    untimedTrials(report),
  ];
}

/** What the comparison of timed events left out, if anything. */
export function untimedTrials({ timing, untimed }: StudyReport): string | false {
  const counts = untimed.map(
    ({ cue, withCue, withoutCue }) => `${cue}: ${withCue} with, ${withoutCue} without`,
  );
  return (
    timing !== null &&
    untimed.length > 0 &&
    "Trials in which a coder marked a cue present without timing it were left out for that cue, and so was the " +
      `same share of the trials without it, to keep its prevalence (${counts.join("; ")}).`
  );
}

function tableDesign({ variables, timing }: Report, coders: number): string {
  if (timing) return `Events were coded by ${coders} coders.`;
  const most = Math.max(...variables.map(({ n }) => n));
  return `${counted(most, "unit")} ${most === 1 ? "was" : "were"} rated by ${coders > 2 ? `at least two of ${coders}` : "two"} coders.`;
}

function timedMethod({ timing }: Report): string | null {
  return (
    timing &&
    `Each recording was cut from start to end into time units of ${timing.unitMs} ms, and a code was present in ` +
      "every unit that one of its events touched."
  );
}

function statistics(
  { clusterName, countsSingles }: Report,
  rows: readonly ReliabilityRow[],
): (string | false)[] {
  const names = new Set(rows.map(({ variable }) => variable.kappaName));
  const fleiss = "Fleiss' kappa in Gwet's form, which lets the coders differ between units";
  const kappa = !names.has("Fleiss'")
    ? "Cohen's kappa"
    : names.has("Cohen's")
      ? `Cohen's kappa for codes with two coders and otherwise ${fleiss}`
      : fleiss;
  const largeSample = rows.filter(({ interval }) => interval?.isBootstrap === false).map(({ name }) => name);
  const hasBootstrap = rows.some(({ interval }) => interval?.isBootstrap);
  return [
    `We report ${kappa}, with Gwet's AC1 beside it` +
      (countsSingles ? "; every rating entered the prevalences." : "."),
    hasBootstrap &&
      `Intervals are 95% percentile intervals from ${DRAWS.toLocaleString("en")} bootstrap resamples of ${clusterName}.`,
    largeSample.length > 0 &&
      `${hasBootstrap ? `For ${named(largeSample)} they` : "Intervals"} are large-sample 95% intervals, which assume independent units.`,
  ];
}

function scaleResult({ name, variable, kappa, ac1, interval }: ReliabilityRow, criterion: number): string {
  const n = `n = ${variable.n.toLocaleString("en")}`;
  if (kappa.kind === "undefined") return `For “${name}” (${n}), kappa was undefined. ${kappa.reason}`;
  const details = [
    interval && `95% CI ${bracketed(interval)}`,
    variable.weighted && `quadratic-weighted kappa ${formatEstimate(variable.weighted.quadratic)}`,
    variable.scale === "ordinal" && `Krippendorff's ordinal alpha ${formatEstimate(variable.alpha)}`,
    `AC1 ${formatEstimate(ac1)}`,
    `agreement ${percentText(variable.agreement)}`,
    n,
  ];
  return `For “${name}”, kappa was ${formatAgainst(kappa, criterion)} (${details.filter(Boolean).join("; ")}).`;
}

function cueResults(rows: readonly ReliabilityRow[], criterion: number): (string | false)[] {
  const defined = rows.flatMap((row) =>
    row.kappa.kind === "value" ? [{ row, kappa: row.kappa.value }] : [],
  );
  const [lowest = 0, highest = 0] = extent(defined, ({ kappa }) => kappa);
  const below = defined.filter(({ kappa }) => !meetsCriterion(kappa, criterion)).map(({ row }) => row.name);
  const undefinedFor = rows.filter(({ kappa }) => kappa.kind === "undefined").map(({ name }) => name);
  const rare = rows
    .filter(isRare)
    .map(({ name, positive }) => `${name} (${counted(positive?.positives ?? 0, "case")})`);
  const [only] = defined;
  return [
    defined.length === 1 && only !== undefined && scaleResult(only.row, criterion),
    defined.length > 1 &&
      `Across ${defined.length} codes, kappa ranged from ${formatDecimal(lowest)} to ${formatDecimal(highest)} ` +
        `(median ${formatDecimal(median(defined, ({ kappa }) => kappa)!)}) and ` +
        (below.length === 0
          ? `met the criterion of ${formatDecimal(criterion)} for all.`
          : `was below the criterion of ${formatDecimal(criterion)} for ${named(below)}.`),
    undefinedFor.length > 0 &&
      `Kappa was undefined for ${named(undefinedFor)}, where the codes never varied.`,
    rare.length > 0 && `Positive cases were rare for ${named(rare)}.`,
  ];
}

function eventResult({ variables, timing }: Report): string | null {
  const matched = sum(variables, ({ events }) => events?.matched);
  const unmatched = sum(variables, ({ events }) => events?.unmatched);
  return (
    timing &&
    `Pairing each two coders' events one to one, with onsets within ${timing.toleranceMs} ms, gave ` +
      `${counted(matched, "match", "matches")} and ${counted(unmatched, "unmatched event")} ` +
      `(event agreement ${percentText(eventAgreement({ matched, unmatched })) || "undefined"}).`
  );
}

function finalLabels({ rule, kept, dropped }: FinalReport): string | null {
  const lost = sum(dropped, ({ count }) => count);
  const all = lost + sum(kept, ({ count }) => count);
  if (all === 0) return null;
  const adjudicated = sum(kept, ({ basis, count }) => (basis === "adjudicated" ? count : 0));
  return (
    `For the final labels, ${FINAL_RULES[rule.method]}: of ${counted(all, "code")}, ` +
    (rule.method === "adjudicated" ? `adjudication settled ${adjudicated.toLocaleString("en")} and ` : "") +
    `we dropped ${lost.toLocaleString("en")} (${percent(lost / all, 1)}).`
  );
}

function named(names: readonly string[]): string {
  return names.length > MOST_NAMED ? `${names.length} codes` : LIST.format(names);
}
