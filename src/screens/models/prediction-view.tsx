import { maxIndex, sort } from "d3-array";
import type { ReactNode } from "react";
import type { Model } from "../../study/records/model";
import type { Footage } from "../../study/records/trial";
import { Columns, Muted, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { BACKEND_NAMES } from "./backend-choice";
import type { ModelRun } from "./model-run";
import { PredictionBars } from "./prediction-bars";
import { TracePlot } from "./trace-plot";
import { TracedFile, TracedTrial } from "./traced-video";

interface PredictionViewProps {
  model: Model;
  run: ModelRun;
  participant: string | null;
  video: File | Footage | null;
}

/** A cue that moves the probability by less than this drove nothing. */
const SMALLEST_EFFECT = 0.02;

export function PredictionView({ model, run, participant, video }: PredictionViewProps): ReactNode {
  const { codebook, origin } = model;
  const { label, cues } = codebook;
  const { summary } = run;
  const cautions = [
    origin?.participants.includes(participant ?? "") &&
      "The model was trained on this child, so this is no test of it.",
    model.modalities.some(({ name }) => name === "video") &&
      !run.modalities.includes("video") &&
      "No face was found, so this rests on the sound alone.",
    summary &&
      run.baselineClips === 1 &&
      "The resting face comes from this clip alone, so an expression held through most of it is missed.",
    run.cutToMs !== null &&
      `The clip is longer than the model takes, so only its last ${run.cutToMs / 1000} s count.`,
  ].filter((caution) => typeof caution === "string");
  const traced = { codebook, moments: run.moments };

  return (
    <Stack>
      <h3>
        {video instanceof File ? video.name : "This trial"} is most likely “
        {label.levels[maxIndex(run.levels)]?.name}”
      </h3>
      {cues.length > 0 && <p>{explain(model, run)}</p>}
      {cautions.length > 0 && (
        <Notice tone="warning">
          {cautions.map((caution) => (
            <p key={caution}>{caution}</p>
          ))}
        </Notice>
      )}
      {video instanceof File && <TracedFile {...traced} file={video} />}
      {video && !(video instanceof File) && <TracedTrial {...traced} footage={video} />}
      {!video && <TracePlot {...traced} timeMs={null} />}
      <Columns>
        <PredictionBars codebook={codebook} prediction={run} />
      </Columns>
      <Muted>
        {summary &&
          `A face was found in ${summary.framesWithFace} of ${counted(summary.frames, "frame")}` +
            `${summary.sound === "measured" ? "" : ", and there was no sound to measure"}. `}
        Run on {BACKEND_NAMES[run.backend]}.
      </Muted>
    </Stack>
  );
}

function explain({ codebook }: Model, { effects }: ModelRun): string {
  const level = codebook.label.levels.at(-1)?.name;
  const cues = effects.map((effect, at) => ({ effect, name: codebook.cues[at]?.name }));
  const drivers = sort(cues, ({ effect }) => -Math.abs(effect))
    .filter(({ effect }) => Math.abs(effect) >= SMALLEST_EFFECT)
    .map(
      ({ name, effect }) =>
        `${name} ${effect > 0 ? "adds" : "takes off"} ${Math.round(100 * Math.abs(effect))} points`,
    );
  return drivers.length > 0
    ? `What drove the probability of “${level}”: ${drivers.join("; ")}.`
    : `No cue moved the probability of “${level}”.`;
}
