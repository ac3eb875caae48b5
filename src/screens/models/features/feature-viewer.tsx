import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { DRAWING_SIDE, drawingPath } from "../../../features/drawing";
import { STEP_MS } from "../../../features/sequence";
import type { Player } from "../../../media/player";
import { studyQuery } from "../../../store/queries";
import { drawingsKind, featureKey } from "../../../study/records/features";
import { importedFeaturesKind } from "../../../study/records/imported-features";
import { Checkbox, Select } from "../../../ui/fields";
import { Muted, Row } from "../../../ui/layout";
import { useRecord, useSession } from "../../common/session";
import type { MeasurableTrial } from "../../common/video/feature-cache";
import { FeatureReader } from "../../common/video/feature-reader";
import { FootagePlayer } from "../../common/video/footage-player";
import { usePlayer, usePlayerState } from "../../common/video/player-state";
import { FeatureTrace } from "./feature-trace";
import { PictureOverlay } from "./picture-overlay";
import styles from "./features.module.css";

const GROUPS: Record<string, RegExp> = {
  Overview: /^(innerBrowHeight|mouthWidth|headRoll|handOverFace|shoulderLift|pitchHz)$/,
  "Brows and eyes": /brow|eye|gaze/i,
  Mouth: /mouth|jaw/,
  "Head and tracking": /head|pose_|confidence/,
  "Hands and shoulders": /hand|shoulder/,
  Voice: /Hz|Db|voicing|jitter|shimmer|speaking|econds/,
  Everything: /./,
};

/** It does not blind: show it behind a LookGate. */
export function FeatureViewer({ clip }: { clip: MeasurableTrial }): ReactNode {
  const { study } = useSession();
  const { trial, source } = clip;
  const sequences = useSuspenseQuery(
    studyQuery(study.id, ["viewed-features", trial.id], [drawingsKind, importedFeaturesKind], async () => {
      const theirs = await (await FeatureReader.open(study.id, { final: [] })).read(trial.participant);
      return Object.values(theirs.find((each) => each.trial.id === trial.id)?.sequences ?? {});
    }),
  ).data;
  const drawings = useRecord(drawingsKind, ...featureKey(source))?.body.drawings ?? [];
  const player = usePlayer();
  const [group, setGroup] = useState("Overview");
  const [isDrawn, setDrawn] = useState(true);
  const durationMs = source.footage.endMs - source.footage.startMs;
  const traces = sequences.flatMap((sequence) =>
    sequence.names.filter((name) => GROUPS[group]!.test(name)).map((name) => ({ sequence, name })),
  );
  return (
    <div className={styles.viewer}>
      <FootagePlayer
        footage={source.footage}
        sound
        player={player}
        overlay={isDrawn && <Landmarks clip={source.footage.clip} drawings={drawings} player={player} />}
      />
      <ul className={styles.traces} aria-label="Traces">
        {traces.map((trace, index) => (
          <FeatureTrace key={index} {...trace} durationMs={durationMs} player={player} />
        ))}
      </ul>
      <Row justify="space-between" align="end">
        <Select
          label="Traces"
          value={group}
          onChange={setGroup}
          options={Object.keys(GROUPS).map((name) => ({ value: name, label: name }))}
        />
        <Checkbox label="Draw the landmarks" value={isDrawn} onChange={setDrawn} />
      </Row>
      <Muted>
        The dashed line is zero, which for the face and shoulders is this child's baseline. Shaded stretches
        were not measured.
      </Muted>
    </div>
  );
}

function Landmarks(props: { clip: string; drawings: Int16Array[]; player: Player }): ReactNode {
  // Each step was measured on the frame that was on show at its start.
  const drawing = usePlayerState(
    props.player,
    ({ timeMs }) => props.drawings[Math.round(timeMs / STEP_MS)] ?? props.drawings.at(-1),
  );
  return (
    <PictureOverlay clip={props.clip}>
      {({ width, height }) => (
        <path
          className={styles.landmarks}
          d={drawing && drawingPath(drawing)}
          transform={`scale(${width / DRAWING_SIDE} ${height / DRAWING_SIDE})`}
        />
      )}
    </PictureOverlay>
  );
}
