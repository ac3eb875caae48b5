import { expose } from "comlink";
import { readRosterTable, rosterEntries, type RosterTable } from "../../formats/roster";
import type { ColumnUse } from "../../formats/roster-columns";
import { type Authorship, commit } from "../../store/commit";
import { readRosterKeyring } from "../../store/keyring";
import { readRoster } from "../../store/roster";
import { write } from "../../store/transaction";
import { nameOf } from "../../study/classroom/roster";
import { differences, plannedChanges, planRoster, type RosterPlan } from "../../study/classroom/roster-plan";

/** A table with the user's say on what its columns are. */
export interface Mapping {
  table: RosterTable;
  uses: ColumnUse[];
  className: string;
  keepsOrder: boolean;
}

export type RosterPreview = ReturnType<typeof summarise>;

const ROWS_SHOWN = 200;

const api = {
  read: readRosterTable,

  preview: async (study: string, mapping: Mapping): Promise<RosterPreview> =>
    summarise(await plan(study, mapping)),

  save: (authorship: Authorship, mapping: Mapping): Promise<RosterPreview> =>
    write(async () => {
      const saved = await plan(authorship.study, mapping);
      await commit(authorship, plannedChanges(saved));
      return summarise(saved);
    }),
};

async function plan(study: string, { table, uses, className, keepsOrder }: Mapping): Promise<RosterPlan> {
  const keyring = await readRosterKeyring(study);
  return planRoster(await readRoster(study), keyring, rosterEntries(table, uses, className), { keepsOrder });
}

function summarise({ classes, students, unlisted, withdrawn, doubt, hasUnseated }: RosterPlan) {
  const rows = students.map((student) => ({ ...student, changes: differences(student) }));
  const affected = rows.filter(({ before, changes }) => !before || changes.length > 0);
  const added = rows.filter(({ before }) => !before).length;
  return {
    classes,
    doubt,
    hasUnseated,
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
