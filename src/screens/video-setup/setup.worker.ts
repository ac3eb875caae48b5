import { expose } from "comlink";
import { joinLookit, type LookitJoin, readLookit } from "../../formats/lookit";
import { readTable } from "../../formats/table";
import { guessLayout, privateColumns, type TableLayout } from "../../formats/trial-columns";
import { trialRows, type TableRows } from "../../formats/trial-table";
import { type Authorship, commit } from "../../store/commit";
import { readBodies } from "../../store/reads";
import { naturalOrder } from "../../study/natural-order";
import {
  assignmentKind,
  type AssignmentPlan,
  assignmentPlanKind,
  handoutKind,
} from "../../study/records/assignment";
import { codebookKind } from "../../study/records/codebook";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { responseStandingKind } from "../../study/records/response-standing";
import { trialKind } from "../../study/records/trial";
import { assignCoders } from "../../study/video/assign-coders";
import { dueTrials } from "../../study/video/queue";
import { type TrialGrid, trialGrid } from "../../study/video/trial-grid";
import type { NamedClip } from "../../study/video/trial-rows";
import { workPackage } from "../../study/video/work-package";
import { type Workloads, workloads } from "../../study/video/workloads";
import { readQueueSources } from "../common/video/queue";
import { readClipStorage } from "./clip-storage";
import { codesQuery, readNamedClips, readStock } from "./stock";
import { clipRemoval, placementChanges, type Placing, runMove, trialRemoval } from "./trial-changes";

export interface TablePreview {
  header: string[];
  isPrivate: boolean[];
  layout: TableLayout;
  /** The rows, or what is wrong with them. */
  outcome: TableRows | string;
}

const api = {
  storage: readClipStorage,

  /** The clips that are in no trial, by name, and how many clips there are in all. */
  async waiting(study: string): Promise<{ clips: NamedClip[]; total: number }> {
    const [clips, trials] = await Promise.all([readNamedClips(study), readBodies(study, trialKind)]);
    const used = new Set(trials.map(({ footage }) => footage?.clip));
    const unused = clips.filter(({ fingerprint }) => !used.has(fingerprint));
    return { clips: unused.sort((a, b) => naturalOrder(a.fileName, b.fileName)), total: clips.length };
  },

  async previewTable(study: string, file: File, chosen: TableLayout | null): Promise<TablePreview> {
    const table = await readTable(file);
    const layout = chosen ?? guessLayout(table);
    const context = {
      clips: await readNamedClips(study),
      trials: await readBodies(study, trialKind),
      codes: await codesQuery(study).queryFn({ signal: new AbortController().signal }),
    };
    const preview = {
      header: table.header,
      isPrivate: privateColumns(table, layout.roles.indexOf("participant")),
      layout,
    };
    try {
      return { ...preview, outcome: trialRows(table, layout, context) };
    } catch (error) {
      return { ...preview, outcome: (error as Error).message };
    }
  },

  async previewLookit(study: string, files: File[]): Promise<LookitJoin> {
    const responses = (await Promise.all(files.map(readLookit))).flat();
    return joinLookit(responses, await readNamedClips(study), await readBodies(study, responseStandingKind));
  },

  place(authorship: Authorship, { rows, salt = null, removed = [], responses = [] }: Placing): Promise<void> {
    return commit(authorship, async () => [
      ...(await placementChanges(authorship.study, rows, salt)),
      ...(await clipRemoval(authorship.study, new Map(removed))),
      ...responses.map((response) => responseStandingKind.put(response)),
    ]);
  },

  moveRun(authorship: Authorship, clip: string, code: string): Promise<void> {
    return commit(authorship, () => runMove(authorship.study, clip, code));
  },

  removeTrial(authorship: Authorship, id: string): Promise<void> {
    return commit(authorship, async () => {
      const stock = await readStock(authorship.study);
      return stock.trials.filter((trial) => trial.id === id).flatMap((trial) => trialRemoval(trial, stock));
    });
  },

  async grid(study: string): Promise<TrialGrid> {
    return trialGrid(await readQueueSources(study), await readBodies(study, labelKind));
  },

  async workloads(study: string): Promise<Workloads> {
    return workloads(await readQueueSources(study), await readBodies(study, labelKind));
  },

  assign(authorship: Authorship, plan: AssignmentPlan): Promise<void> {
    const { study } = authorship;
    return commit(authorship, async () => {
      const { trials, participants, assignments: previous, gold } = await readQueueSources(study);
      const begun = await readBodies(study, labelKind);
      const looks = await readBodies(study, lookKind);
      const away = new Set((await readBodies(study, handoutKind)).map(({ coder }) => coder));
      const assignments = assignCoders(plan, {
        trials: dueTrials(trials, participants),
        previous,
        begun,
        away,
        gold,
        looks,
      });
      return [
        assignmentPlanKind.put(plan),
        ...assignments.map((assignment) => assignmentKind.put(assignment)),
      ];
    });
  },

  async packageEntities(study: string, coder: string): Promise<string[]> {
    return workPackage(coder, await readQueueSources(study), await readBodies(study, codebookKind));
  },
};

export type SetupWorker = typeof api;

expose(api);
