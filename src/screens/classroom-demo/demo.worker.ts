import { expose } from "comlink";
import { commit } from "../../store/commit";
import { readRecord } from "../../store/reads";
import { classroomDemo, DEMO_LEAD, DEMO_SEED, DEMO_STUDY } from "../../study/classroom/classroom-demo";
import { studyKind } from "../../study/records/study";

const api = {
  /** Makes the demo unless it is here already, with whatever the user has tried in it. */
  async prepare(): Promise<{ studyId: string; coder: string }> {
    const study = DEMO_STUDY.id;
    await commit({ study, author: DEMO_LEAD.id }, async () =>
      (await readRecord(study, studyKind)) ? [] : classroomDemo(DEMO_SEED),
    );
    return { studyId: study, coder: DEMO_LEAD.id };
  },
};

export type DemoWorker = typeof api;

expose(api);
