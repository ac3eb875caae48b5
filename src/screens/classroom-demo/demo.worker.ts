import { expose } from "comlink";
import { commit } from "../../store/commit";
import { readRecord } from "../../store/reads";
import { classroomDemo, DEMO_LEAD, DEMO_SEED, DEMO_STUDY } from "../../study/classroom/classroom-demo";
import { studyKind } from "../../study/records/study";

const STUDY = DEMO_STUDY.id;

const api = {
  store: (): Promise<void> =>
    commit({ study: STUDY, author: DEMO_LEAD.id }, async () =>
      (await readRecord(STUDY, studyKind)) ? [] : classroomDemo(DEMO_SEED),
    ),
};

export type DemoWorker = typeof api;

expose(api);
