import type { ReactNode } from "react";
import type { Prediction } from "../../learn/examples";
import type { LearntCodebook } from "../../study/records/model";
import { formatProbability } from "../../ui/wording";
import { ShareBars } from "./share-bars";

/** A table of the label's levels and, for a model that has cues, one of those. */
export function PredictionBars(props: { codebook: LearntCodebook; prediction: Prediction }): ReactNode {
  const { label, cues } = props.codebook;
  const rows = (outputs: readonly { name: string }[], shares: number[]) =>
    outputs.map(({ name }, index) => ({ name, share: shares[index]! }));
  return (
    <>
      <ShareBars
        label="Label probabilities"
        headers={[label.name, "Probability"]}
        rows={rows(label.levels, props.prediction.levels)}
        format={formatProbability}
      />
      {cues.length > 0 && (
        <ShareBars
          label="Cue probabilities"
          headers={["Cue", "Probability"]}
          rows={rows(cues, props.prediction.cues)}
          format={formatProbability}
        />
      )}
    </>
  );
}
