import type { Section } from "../../../ui/sections";
import type { MeasurableTrial } from "../../common/video/feature-cache";
import { FeatureImport } from "./feature-import";
import { FeatureQuality } from "./feature-quality";
import { FeatureQueue } from "./feature-queue";

/** For a lead. */
export function featureSections(trials: MeasurableTrial[]): Section[] {
  return [
    { id: "features", title: "Features", content: <FeatureQueue trials={trials} /> },
    { id: "quality", title: "Tracking quality", content: <FeatureQuality trials={trials} /> },
    { id: "import-features", title: "Import features", content: <FeatureImport /> },
  ];
}
