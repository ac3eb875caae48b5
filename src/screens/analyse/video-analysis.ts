import { greatest } from "d3-array";
import { columnFor, type LabColumn, meaningOf } from "../../study/analysis/column-meanings";
import { plainLevels } from "../../study/analysis/levels";
import { DE_IDENTIFIED, Disclosure } from "../../study/exchange/disclosure";
import { isMissing } from "../../study/missing";
import { ROLES } from "../../study/records/analysis-columns";
import { counted } from "../../ui/wording";
import { type Analysis, filterOf, finalLabelNotes, groupingMenu } from "./analysis";
import { attributeOf, type CodedTrial, groupingOf, type Outcome } from "./cases";
import type { Choices } from "./choices";
import { cueFigures } from "./cue-figures";
import { cuePatternFigures } from "./cue-pattern-figures";
import { groupFigures, taskFigures } from "./task-figures";
import type { VideoData } from "./video-data";
import type { VideoView } from "./video-view";

type TrialColumn = LabColumn & { read: (row: CodedTrial) => string };

/** `isLeaving`: a value that could not be read is counted, and not quoted. */
export function videoAnalysis(data: VideoData, choices: Choices, isLeaving: boolean): Analysis {
  const { codebook, trials, report } = data;
  const columns = columnsOf(data);
  const roles = ROLES.map((role) => {
    const column = columnFor(role, columns, choices.columns);
    if (!column) return { role, column: null, assumed: "", grouping: undefined };
    const meaning = meaningOf(role, column, choices.columns);
    const unread = column.values.filter((value) => meaning.of(value) === null && !isMissing(value.trim()));
    // A stray value may be a birthdate or a name, typed in the wrong column.
    const example = isLeaving ? "" : ` with a value such as “${unread[0]}”`;
    const lost = unread.length > 0 ? ` ${counted(unread.length, "trial")}${example} could not be read.` : "";
    const grouping = {
      ...groupingOf(column, meaning, column.read),
      hardFrom: meaning.hardFrom,
      easyUpTo: meaning.easyUpTo,
    };
    return {
      role,
      column: { value: column.id, label: column.name },
      assumed: meaning.assumed + lost,
      grouping,
    };
  });
  // A column that has a role keeps its reading: "F" and "female" are one group here too.
  const groupings = columns
    .map(
      (column) =>
        roles.find(({ role, grouping }) => role !== "order" && grouping?.id === column.id)?.grouping ??
        groupingOf(column, plainLevels(column.values), column.read),
    )
    .filter(({ levels }) => levels.length > 0);
  const { keeps, said } = filterOf(groupings, choices);

  const levels = codebook.label.levels.map(({ id, name, value }) => ({
    name,
    value,
    of: ({ level }: CodedTrial) => (level === null ? null : Number(level === id)),
  }));
  const cues = codebook.cues.map(({ id, name }): Outcome<CodedTrial> => ({
    name,
    of: ({ marks }) => (marks[id] === "present" ? 1 : marks[id] === "absent" ? 0 : null),
  }));
  const byRole: VideoView["roles"] = Object.fromEntries(roles.map(({ role, grouping }) => [role, grouping]));
  const view: VideoView = {
    sample: { cases: trials.filter(keeps), unit: "trial", person: "participant" },
    codebook,
    cues,
    levels,
    uncertain: greatest(levels, ({ value }) => value)!,
    roles: byRole,
    grouping: groupings.find(({ id }) => id === choices.groupBy) ?? byRole.condition ?? null,
  };
  const assisted = trials.filter((row) => row.assisted).length;
  return {
    isEmpty: trials.length === 0,
    menus: {
      groupings: groupingMenu(groupings),
      dimensions: [],
      lessons: [],
      columns: columns.map(({ id, name }) => ({ value: id, label: name })),
      roles: roles.map(({ role, column, assumed }) => ({ role, column, assumed })),
      aliases: [],
    },
    basis: [
      ...(data.isPartial
        ? ["Trials that you have yet to finish are left out, so these are not the study's figures."]
        : []),
      ...finalLabelNotes(report, "trial"),
      ...(assisted > 0 ? [`${counted(assisted, "trial")} had a model's suggestions.`] : []),
      ...said,
    ],
    settings: [
      `The unit is the trial, and its label is that of the ${report.rule.levelFrom} pass. ` +
        `“${view.uncertain.name}” is set against all the other levels. ` +
        "A cue's share leaves out trials where it could not be seen or heard, was not coded or was dropped.",
      "Odds ratios are Mantel-Haenszel estimates within participants.",
      ...roles.flatMap(({ role, column, assumed }) =>
        column ? `The column “${column.label}” gives ${role}. ${assumed}` : [],
      ),
      ...(view.grouping ? [`Figures are grouped by “${view.grouping.name}”.`] : []),
    ],
    figures: (page) => {
      if (page === "task") return taskFigures(view);
      if (page === "groups") return groupFigures(view);
      return page === "timing" ? cuePatternFigures(view) : cueFigures(view);
    },
    listed: (each) => {
      if (!("trial" in each)) return [];
      const [level, shown] = [levels, cues].map((outcomes) =>
        outcomes.flatMap(({ name, of }) => (of(each) ? name : [])).join(", "),
      );
      const codes = [{ coder: null, code: `${level || "No label"}: ${shown || "no cues"}`, note: "" }];
      return [{ participant: each.cluster, what: each.trial.name, codes, trial: each.trial }];
    },
  };
}

/** The trial table's columns, then the participants', then the two that every study has. */
function columnsOf({ trials, participants }: VideoData): TrialColumn[] {
  const disclosure = new Disclosure(DE_IDENTIFIED);
  const column = (id: string, name: string, read: TrialColumn["read"]): TrialColumn => ({
    id,
    name,
    read,
    values: trials.map(read),
  });
  const holders = {
    trial: ({ trial }: CodedTrial) => trial,
    participant: ({ cluster }: CodedTrial) => participants.get(cluster)!,
  };
  return [
    ...Object.entries(holders).flatMap(([holder, holderOf]) =>
      disclosure
        .attributeNames(trials.map((row) => holderOf(row)))
        .map((name) => column(`${holder}:${name}`, name, (row) => attributeOf(holderOf(row), name))),
    ),
    column("trial", "Trial", ({ trial }) => trial.name),
    column("participant", "Participant", (row) => holders.participant(row).code),
  ];
}
