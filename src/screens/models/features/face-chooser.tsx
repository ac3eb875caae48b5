import { type ReactNode, useEffect, useState } from "react";
import { faceChoiceKind } from "../../../study/records/face-choice";
import { Checkbox, RadioGroup } from "../../../ui/fields";
import { Form } from "../../../ui/form";
import { counted } from "../../../ui/wording";
import { useCommit, useSession } from "../../common/session";
import type { MeasurableTrial } from "../../common/video/feature-cache";
import { FootagePlayer } from "../../common/video/footage-player";
import { usePlayer, usePlayerState } from "../../common/video/player-state";
import { extractionQueue } from "./extraction-queue";
import { PictureOverlay } from "./picture-overlay";
import styles from "./features.module.css";

interface FaceChooserProps {
  clip: MeasurableTrial;
  trials: MeasurableTrial[];
  onDone: () => void;
}

const AUTOMATIC = "automatic";

/** It plays what the muted pass does and no more, so it needs no recorded look. */
export function FaceChooser({ clip, trials, onDone }: FaceChooserProps): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const people = clip.summary?.people ?? [];
  const followed = people.findIndex(({ isFollowed }) => isFollowed);
  const [picked, setPicked] = useState(followed < 0 ? AUTOMATIC : String(followed));
  const [isForAll, setForAll] = useState(false);
  const theirs = trials.filter(({ trial }) => trial.participant === clip.trial.participant);

  const player = usePlayer();
  const isLoaded = usePlayerState(player, ({ source }) => source !== null);
  const atMs = people[Number(picked)]?.atMs ?? 0;
  useEffect(() => {
    if (isLoaded) void player.seek(atMs);
  }, [player, isLoaded, atMs]);

  async function save(): Promise<void> {
    const others = people.map(({ x, y }) => ({ x, y }));
    const [chosen] = picked === AUTOMATIC ? [] : others.splice(Number(picked), 1);
    const changes = (isForAll ? theirs : [clip]).flatMap(({ trial: { id, participant }, source }) => {
      if (chosen) return faceChoiceKind.put({ trial: id, participant, choice: { chosen, others } });
      return source.face ? faceChoiceKind.remove({ trial: id, participant, choice: source.face }) : [];
    });
    await commit(changes);
    extractionQueue(study.id).start();
    onDone();
  }

  const rings = (
    <PictureOverlay clip={clip.source.footage.clip}>
      {({ width, height }) =>
        people.map(({ x, y, size }, index) => (
          <g
            key={index}
            className={styles.ring}
            data-picked={picked === String(index) || undefined}
            transform={`translate(${x * width} ${y * height}) scale(${(size * height) / 100})`}
            onPointerDown={() => setPicked(String(index))}
          >
            <circle r={65} />
            <text y={62}>{index + 1}</text>
          </g>
        ))
      }
    </PictureOverlay>
  );
  return (
    <Form action="Follow this face" onSubmit={save} onCancel={onDone}>
      <FootagePlayer footage={clip.source.footage} sound={false} player={player} overlay={rings} />
      <RadioGroup
        label="The child's face"
        value={picked}
        onChange={setPicked}
        options={[
          ...people.map((_, index) => ({ value: String(index), label: `Face ${index + 1}` })),
          ...(clip.source.face ? [{ value: AUTOMATIC, label: "The lowest in the picture" }] : []),
        ]}
      />
      {theirs.length > 1 && (
        <Checkbox
          label={`Use this for all ${counted(theirs.length, "trial")} of ${clip.code}`}
          hint="Right if everyone stays in their seat."
          value={isForAll}
          onChange={setForAll}
        />
      )}
    </Form>
  );
}
