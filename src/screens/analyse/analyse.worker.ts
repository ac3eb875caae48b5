import { expose } from "comlink";
import { readBodies } from "../../store/reads";
import { Blinding } from "../../study/blinding";
import { codeShares, cueShares, type Shares } from "../../study/code-shares";
import { codebookKind } from "../../study/records/codebook";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { schemeKind } from "../../study/records/scheme";
import { everyCue, everyDimension } from "../../study/versions";
import { readFinalObservations, readFinalTrials } from "../common/final-labels";
import type { Session } from "../common/session";

const api = {
  /** A lead sees the whole study summed up. A coder sees only the trials that they have finished. */
  async shares({ study, coder }: Session): Promise<Shares[]> {
    if (study.kind === "classroom") {
      const { rows } = await readFinalObservations(study.id);
      return everyDimension(await readBodies(study.id, schemeKind)).map(({ id, name, codes }) =>
        codeShares(
          name,
          codes,
          rows.map((row) => row.codes[id]),
        ),
      );
    }
    const blinding = new Blinding(
      coder.id,
      await readBodies(study.id, labelKind, coder.id),
      await readBodies(study.id, lookKind, coder.id),
    );
    const rows = (await readFinalTrials(study.id)).rows.filter(
      ({ trial }) => coder.role === "lead" || blinding.isOpen(trial.id),
    );
    const { cues, label } = everyCue(await readBodies(study.id, codebookKind));
    return [
      codeShares(
        label.name,
        label.levels,
        rows.map((row) => row.level),
      ),
      cueShares(
        cues,
        rows.map((row) => row.marks),
      ),
    ];
  },
};

export type AnalyseWorker = typeof api;

expose(api);
