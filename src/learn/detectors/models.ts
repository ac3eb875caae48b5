/** Every model that can be compared. The keys are the names that the command line takes. */
export const MODELS = {
  recommended: { title: "Recommended", isMultiTask: false },
  knn: { title: "kNN", isMultiTask: false },
  "elastic-net": { title: "Elastic net", isMultiTask: false },
  forest: { title: "Random forest", isMultiTask: false },
  network: { title: "Network", isMultiTask: false },
  "knn-multi": { title: "kNN, multi-task", isMultiTask: true },
  "elastic-net-multi": { title: "Elastic net, multi-task", isMultiTask: true },
  "forest-multi": { title: "Random forest, multi-task", isMultiTask: true },
  "connected-uniform": { title: "Fully connected, uniform", isMultiTask: true },
  "connected-weighted": { title: "Fully connected, weighted", isMultiTask: true },
  "cross-stitch-uniform": { title: "Cross-stitch, uniform", isMultiTask: true },
  "cross-stitch-weighted": { title: "Cross-stitch, weighted", isMultiTask: true },
} as const;

export type ModelName = keyof typeof MODELS;

export const MODEL_NAMES = Object.keys(MODELS) as ModelName[];

export const NO_SEQUENCES =
  "Multi-task models and prior states need each student's observations in sequence, and in this table no observation has a known next one.";
