import { maxIndex } from "d3-array";
import type { ReactNode } from "react";
import type { Model } from "../../study/records/model";
import { Columns, Muted, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted, percent } from "../../ui/wording";
import { BACKEND_NAMES } from "./backend-choice";
import type { ModelRun } from "./model-run";
import { ShareBars } from "./share-bars";

interface PredictionViewProps {
  model: Model;
  run: ModelRun;
  participant: string | null;
  fileName?: string;
}

export function PredictionView({ model, run, participant, fileName }: PredictionViewProps): ReactNode {
  const { label, cues, sets } = model;
  const { frames, framesWithFace, sound } = run.summary;
  const cautions = [
    [...sets.training.participants, ...sets.validation.participants].includes(participant ?? "") &&
      "The model was trained on this child, so this is no test of it.",
    framesWithFace === 0 && "No face was found, so this rests on the sound alone.",
    run.baselineClips === 1 &&
      "The resting face comes from this clip alone, so an expression held through most of it is missed.",
    run.cutToMs !== null &&
      `The clip is longer than the model takes, so only its last ${run.cutToMs / 1000} s count.`,
  ].filter((caution) => caution !== false);
  const rows = (outputs: Model["cues"], shares: number[]) =>
    outputs.map(({ name }, index) => ({ name, share: shares[index]! }));

  return (
    <Stack>
      <h3>
        {fileName ?? "This trial"} is most likely “{label.levels[maxIndex(run.levels)]?.name}”
      </h3>
      <Columns>
        <ShareBars
          label="Label probabilities"
          headers={[label.name, "Probability"]}
          rows={rows(label.levels, run.levels)}
          format={formatProbability}
        />
        <ShareBars
          label="Cue probabilities"
          headers={["Cue", "Probability"]}
          rows={rows(cues, run.cues)}
          format={formatProbability}
        />
      </Columns>
      {cautions.length > 0 && (
        <Notice tone="warning">
          {cautions.map((caution) => (
            <p key={caution}>{caution}</p>
          ))}
        </Notice>
      )}
      <Muted>
        A face was found in {framesWithFace} of {counted(frames, "frame")}
        {sound === "measured" ? "" : ", and there was no sound to measure"}. Run on{" "}
        {BACKEND_NAMES[run.backend]}.
      </Muted>
    </Stack>
  );
}

/** Rounding must not turn a model's guess into a certainty. */
function formatProbability(share: number | null): string {
  if (share === null || share < 0.01) return "<1%";
  return share > 0.99 ? ">99%" : percent(share);
}
