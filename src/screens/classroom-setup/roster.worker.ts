import { expose } from "comlink";
import { readRosterTable, rosterEntries, type RosterTable } from "../../formats/roster";
import type { ColumnUse } from "../../formats/roster-columns";
import { type Authorship, commit } from "../../store/commit";
import { readRoster } from "../../store/roster";
import { nameOf } from "../../study/classroom/roster";
import { differences, plannedChanges, planRoster, type RosterPlan } from "../../study/classroom/roster-plan";

/** A table with the user's say on what its columns are. */
export interface Mapping {
  table: RosterTable;
  uses: ColumnUse[];
  className: string;
}

export type RosterPreview = ReturnType<typeof summarise>;

const ROWS_SHOWN = 200;

const api = {
  read: readRosterTable,

  preview: async (study: string, mapping: Mapping): Promise<RosterPreview> =>
    summarise(await plan(study, mapping)),

  async save(authorship: Authorship, mapping: Mapping): Promise<RosterPreview> {
    let saved: RosterPlan = { classes: [], students: [], unlisted: [], withdrawn: [] };
    await commit(authorship, async () => plannedChanges((saved = await plan(authorship.study, mapping))));
    return summarise(saved);
  },
};

async function plan(study: string, { table, uses, className }: Mapping): Promise<RosterPlan> {
  return planRoster(await readRoster(study), rosterEntries(table, uses, className));
}

function summarise({ classes, students, unlisted, withdrawn }: RosterPlan) {
  const rows = students.map((student) => ({ ...student, changes: differences(student) }));
  const affected = rows.filter(({ before, changes }) => !before || changes.length > 0);
  const added = rows.filter(({ before }) => !before).length;
  return {
    classes,
    added,
    updated: affected.length - added,
    withoutConsent: rows.filter(({ after }) => after.participant.consent === "none").length,
    rows: affected.slice(0, ROWS_SHOWN),
    unlisted: unlisted.map(nameOf),
    withdrawn: withdrawn.map(({ name, login, code }) => name || login || code),
  };
}

export type RosterWorker = typeof api;

expose(api);
