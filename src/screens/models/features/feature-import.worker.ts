import { expose } from "comlink";
import { commitMany } from "../../../store/commit";
import { type AskedGroup, ImportChoices } from "../../../study/exchange/import-choices";
import { type FeatureDrop, type FeatureImportPlan, planFeatureImport } from "./feature-import-plan";
import { readFeatureStock } from "./feature-stock";

export interface FeatureImportRequest {
  study: string;
  dropped: readonly FeatureDrop[];
  answers: ReadonlyMap<string, string>;
}

export type FeatureImportPreview = Omit<FeatureImportPlan, "changes"> & { asked: AskedGroup[] };

type OnProgress = (share: number) => void;

const READING_SHARE = 0.8;

// Each call reads the files afresh, so that ending the worker cancels it at any point and loses nothing.
const api = {
  async preview(
    { study, dropped, answers }: FeatureImportRequest,
    onProgress: OnProgress,
  ): Promise<FeatureImportPreview> {
    const choices = new ImportChoices(answers);
    const { changes: _, ...plan } = await planFeatureImport(study, dropped, choices, onProgress);
    return { ...plan, asked: choices.asked };
  },

  async store(
    { study, dropped, answers }: FeatureImportRequest,
    author: string,
    onProgress: OnProgress,
  ): Promise<void> {
    const { changes, failures } = await planFeatureImport(
      study,
      dropped,
      new ImportChoices(answers),
      (share) => onProgress(share * READING_SHARE),
    );
    if (failures[0]) throw new Error(`${failures[0].path}: ${failures[0].text}`);
    await commitMany(
      { study, author },
      async () => ({ changes, changeCount: changes.length }),
      (share) => onProgress(READING_SHARE + share * (1 - READING_SHARE)),
    );
  },

  stock: readFeatureStock,
};

export type FeatureImportApi = typeof api;

expose(api);
