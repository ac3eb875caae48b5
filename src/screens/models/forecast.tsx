import { useQuery } from "@tanstack/react-query";
import { mean } from "d3-array";
import type { ReactNode } from "react";
import { emptySequence, STEP_MS } from "../../features/sequence";
import type { Backend } from "../../learn/backend";
import { PRESETS } from "../../learn/recipes";
import type { Sequences } from "../../study/records/features";
import type { RunSettings } from "../../study/records/training-run";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { useSession } from "../common/session";
import type { MeasurableTrial } from "../common/video/feature-cache";
import { withLearner } from "./learner";
import { shortfalls } from "./readiness";
import { longestMs } from "./run-jobs";
import type { Stock } from "./stock.worker";

interface ForecastProps {
  stock: Stock;
  settings: RunSettings;
  backend: Backend;
  unmeasured: readonly MeasurableTrial[];
}

const TRAINING_SHARE = 0.75;

/** Whether there is enough to learn from, and how long it will take, from a step timed on this device. */
export function Forecast({ stock, settings, backend, unmeasured }: ForecastProps): ReactNode {
  const { study } = useSession();
  const { preset, cues, architectures } = settings;
  const sample = stock.sample.length > 0 ? stock.sample : [blankTrial(unmeasured)];
  const step = useQuery({
    queryKey: ["step-time", study.id, backend, preset, stock.sample.length],
    queryFn: ({ signal }) =>
      withLearner(backend, signal, (learner) => learner.stepMs(sample, PRESETS[preset])),
    throwOnError: false,
  });
  const lacking = shortfalls(stock, cues === "tree" || !architectures.includes("ensemble") ? [] : cues);
  const modalities = stock.modalities.length > 0 ? stock.modalities : Object.keys(sample[0]!);
  const longest = (stepMs: number): string =>
    roughly(longestMs(settings, modalities, TRAINING_SHARE * stock.trials, stepMs, backend));
  const time =
    step.data === undefined
      ? (step.error?.message ?? "Timing this device…")
      : `Training takes up to about ${longest(step.data)} here, and less where it stops early.`;
  return (
    <Notice tone={lacking.length > 0 ? "warning" : "success"}>
      {lacking.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {lacking.length === 0 && (
        <p>
          There is enough to learn from: {counted(stock.children.length, "child", "children")}, and{" "}
          {counted(stock.highest.trials, "trial")} coded “{stock.highest.name}”.
        </p>
      )}
      <p>
        {time}
        {unmeasured.length > 0 &&
          ` First, the features of ${counted(unmeasured.length, "clip")} are extracted.`}
      </p>
    </Notice>
  );
}

/** As long as the clips that are still to be measured. */
function blankTrial(trials: readonly MeasurableTrial[]): Sequences {
  const lengthMs = mean(trials, ({ source }) => source.footage.endMs - source.footage.startMs) ?? 0;
  const blank = emptySequence(["blank"], Math.max(1, Math.round(lengthMs / STEP_MS)));
  blank.present.fill(1);
  return { video: blank, audio: blank };
}

function roughly(timeMs: number): string {
  const minutes = timeMs / 60_000;
  if (minutes < 1) return `${5 * Math.ceil(timeMs / 5000)} seconds`;
  return minutes < 90 ? counted(Math.round(minutes), "minute") : counted(Math.round(minutes / 60), "hour");
}
