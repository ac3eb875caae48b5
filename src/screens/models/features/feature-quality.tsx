import { sort } from "d3-array";
import type { ReactNode } from "react";
import { trackingFaults } from "../../../features/tracking-quality";
import { LinkButton } from "../../../ui/button";
import { Card, EmptyState } from "../../../ui/layout";
import { Notice } from "../../../ui/notice";
import { counted, percent } from "../../../ui/wording";
import { useBlinding } from "../../common/blinding";
import { LookGate } from "../../common/look-gate";
import type { MeasurableTrial } from "../../common/video/feature-cache";
import { FeatureClips } from "./feature-clips";

/** A lost face hints at a look away or a hand on the face, so a clip is listed only once its trial is open. */
export function FeatureQuality({ trials }: { trials: MeasurableTrial[] }): ReactNode {
  const blinding = useBlinding();
  const extracted = trials.filter(({ summary }) => summary);
  if (extracted.length === 0) {
    const action = (
      <LinkButton variant="primary" to="." search={{ section: "features" }}>
        Go to Features
      </LinkButton>
    );
    return (
      <EmptyState title="No features extracted yet" action={action}>
        Extract the features first. The clips in which the face was tracked badly are then listed here.
      </EmptyState>
    );
  }
  const bad = extracted.filter(({ summary }) => trackingFaults(summary!).length > 0);
  const open = bad.filter(({ trial }) => blinding.isOpen(trial.id));
  const share =
    (part: "framesWithFace" | "framesWithShoulders") =>
    ({ summary }: MeasurableTrial): string =>
      percent(summary![part] / summary!.frames);
  return (
    <Card
      title="Badly tracked clips"
      description="Frames with no face count as missing. To keep a trial out of training altogether, exclude it under Set up."
    >
      <Notice tone={bad.length > 0 ? "warning" : "success"}>
        {bad.length > 0 ? bad.length.toLocaleString("en") : "None"} of{" "}
        {counted(extracted.length, "extracted clip")} {bad.length > 1 ? "were" : "was"} tracked badly.
      </Notice>
      {open.length > 0 && (
        <FeatureClips
          label="Badly tracked clips"
          trials={trials}
          rows={sort(
            open,
            ({ summary }) => (summary!.framesWithFace / summary!.frames) * (summary!.confidence ?? 0),
          )}
          columns={[
            { header: "With a face", cell: share("framesWithFace"), alignEnd: true },
            { header: "With shoulders", cell: share("framesWithShoulders"), alignEnd: true },
            { header: "Confidence", cell: ({ summary }) => summary!.confidence?.toFixed(2), alignEnd: true },
            { header: "Fault", cell: ({ summary }) => trackingFaults(summary!).join(" ") },
          ]}
        />
      )}
      <LookGate trials={bad.map(({ trial }) => trial)}>{null}</LookGate>
    </Card>
  );
}
