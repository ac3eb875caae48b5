import { expose } from "comlink";
import { commit } from "../../store/commit";
import { readBodies } from "../../store/reads";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import type { Trial } from "../../study/records/trial";
import { Blinding } from "../../study/video/blinding";

const api = {
  record(study: string, coder: string, trials: readonly Pick<Trial, "id" | "participant">[]): Promise<void> {
    return commit({ study, author: coder }, async () => {
      const [labels, looks] = await Promise.all([
        readBodies(study, labelKind, coder),
        readBodies(study, lookKind, coder),
      ]);
      return new Blinding(coder, labels, looks).looksAt(trials);
    });
  },
};

export type LooksWorker = typeof api;

expose(api);
