import { expose } from "comlink";
import { sum } from "d3-array";
import { commitMany } from "../../store/commit";
import type { Annotation } from "../../study/exchange/annotation";
import { type AskedGroup, ImportChoices } from "../../study/exchange/import-choices";
import type { ImportPlan } from "../../study/exchange/import-plan";
import type { Study } from "../../study/records/study";
import { planImport, readDestination } from "./import-planning";
import { type DroppedFile, type Reading, readDropped } from "./import-reading";

export interface ImportRequest {
  study: Study;
  dropped: readonly DroppedFile[];
  answers: ReadonlyMap<string, string>;
}

export interface ImportPreview extends Omit<ImportPlan, "changes">, Pick<Reading, "bundles" | "failures"> {
  formats: string[];
  codeCount: number;
  sample: Annotation[];
  warnings: ImportPlan["problems"];
  asked: AskedGroup[];
  undecided: number;
}

const SAMPLE_ROWS = 6;
const SHARE_FOR_READING = { previewing: 0.6, storing: 0.03 };

// Each call reads the files afresh, so that ending the worker cancels it at any point and loses nothing.
const api = {
  async preview(
    { study, dropped, answers }: ImportRequest,
    onProgress: (share: number) => void,
  ): Promise<ImportPreview> {
    const choices = new ImportChoices(answers);
    const reading = await readDropped(dropped, await readDestination(study), choices, (share) =>
      onProgress(share * SHARE_FOR_READING.previewing),
    );
    const { files, lists, bundles, failures } = reading;
    const { changes: _, ...plan } = await planImport(study, reading, choices);
    const remarks = (kind: "problems" | "warnings"): ImportPlan["problems"] =>
      files.flatMap(({ path, file }) => file[kind].map((remark) => ({ path, ...remark })));
    return {
      ...plan,
      bundles,
      failures,
      formats: [...new Set([...files.map(({ file }) => file.format), ...lists.map(() => "HART scheme")])],
      codeCount: sum(files, ({ file }) => file.annotations.length) + sum(lists, ({ codes }) => codes.length),
      sample: files[0]?.file.annotations.slice(0, SAMPLE_ROWS) ?? [],
      problems: [...remarks("problems"), ...plan.problems],
      warnings: remarks("warnings"),
      asked: choices.asked,
      undecided: choices.undecided,
    };
  },

  /** Stores everything that the preview promised, in one transaction. */
  async store(
    { study, dropped, answers }: ImportRequest,
    author: string,
    onProgress: (share: number) => void,
  ): Promise<void> {
    const choices = new ImportChoices(answers);
    const first = SHARE_FOR_READING.storing;
    const reading = await readDropped(dropped, await readDestination(study), choices, (share) =>
      onProgress(share * first),
    );
    const plan = async (): Promise<ImportPlan> => {
      const planned = await planImport(study, reading, choices);
      if (choices.undecided > 0)
        throw new Error("The study has changed since the preview. Check the choices again.");
      return planned;
    };
    await commitMany({ study: study.id, author }, plan, (share) => onProgress(first + share * (1 - first)));
  },
};

export type ImportWorker = typeof api;

expose(api);
