import { sum } from "d3-array";
import type { FinalReport } from "../../study/agreement/final-labels";
import { DROP_WORDS, LEFT_OUT_WORDS, METHOD_WORDS } from "../../study/agreement/final-wording";
import type { Role } from "../../study/records/analysis-columns";
import type { Option } from "../../ui/fields";
import { counted } from "../../ui/wording";
import type { ListedUnit } from "../common/reliability/listed-units";
import type { Case, CaseFigure, Grouping, Run } from "./cases";
import type { Choices, PageId } from "./choices";

/** A study's figures under one set of choices. */
export interface Analysis {
  isEmpty: boolean;
  menus: Menus;
  /** Sentences on what the figures rest on, and what was left out. */
  basis: string[];
  /** Sentences on every setting that can change a result. */
  settings: string[];
  figures: (page: PageId, onProgress?: (share: number) => void) => CaseFigure[];
  listed: (each: Exclude<Case, Run>) => ListedUnit[];
}

/** What there is to choose from. */
export interface Menus {
  groupings: { id: string; name: string; levels: string[] }[];
  dimensions: Option<string>[];
  lessons: Option<string>[];
  /** The lab's own columns, and how each role is filled. */
  columns: Option<string>[];
  roles: { role: Role; column: Option<string> | null; assumed: string }[];
  /** What classes and observers are called in whatever leaves the app. */
  aliases: string[];
}

export function groupingMenu(groupings: readonly Grouping<never>[]): Menus["groupings"] {
  return groupings.map(({ id, name, levels }) => ({ id, name, levels }));
}

/** The test that a case must pass, and a sentence about it if there is a filter. */
export function filterOf<Each>(
  groupings: readonly Grouping<Each>[],
  { filter }: Choices,
): { keeps: (each: Each) => boolean; said: string[] } {
  const grouping = groupings.find(({ id }) => id === filter?.column);
  const level = grouping?.levels[filter?.level ?? -1];
  if (!grouping || level === undefined) return { keeps: () => true, said: [] };
  return {
    keeps: (each) => grouping.levelOf(each) === filter?.level,
    said: [`Filtered to ${grouping.name}: ${level}.`],
  };
}

export function finalLabelNotes({ rule, rows, dropped, leftOut }: FinalReport, unit: string): string[] {
  const listed = (counts: { words: string; count: number }[]): string =>
    counts.map(({ words, count }) => `${words.toLowerCase()}: ${count.toLocaleString("en")}`).join("; ");
  const drops = dropped.map(({ reason, count }) => ({ words: DROP_WORDS[reason], count }));
  const gaps = leftOut.map(({ reason, count }) => ({ words: LEFT_OUT_WORDS[reason], count }));
  const lost = sum(drops, ({ count }) => count);
  return [
    `Final labels of ${counted(rows, unit)}, by the rule “${METHOD_WORDS[rule.method].name}”.`,
    lost > 0 ? `It dropped ${counted(lost, "value")} (${listed(drops)}).` : "It dropped no value.",
    ...(gaps.length > 0
      ? [
          `Left out: ${counted(
            sum(gaps, ({ count }) => count),
            unit,
          )} (${listed(gaps)}).`,
        ]
      : []),
  ];
}
