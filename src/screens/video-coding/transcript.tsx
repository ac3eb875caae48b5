import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Utterance } from "../../study/records/label";
import { withoutTimed, withUtterance } from "../../study/video/label-edits";
import { Button } from "../../ui/button";
import { Select, TextField } from "../../ui/fields";
import { IconButton } from "../../ui/icon-button";
import { Row } from "../../ui/layout";
import { timecode } from "../../ui/wording";
import type { Coding } from "./coding";
import styles from "./sheet.module.css";

export const SPEAKERS = [
  { value: "child", label: "Child", key: ";" },
  { value: "adult", label: "Adult", key: ":" },
] as const;

export function Transcript({ coding }: { coding: Coding }): ReactNode {
  const { draft, marker } = coding;
  return (
    <section className={styles.transcript} aria-label="Transcript">
      <Row justify="space-between" gap={1}>
        <h2>Transcript</h2>
        <Row gap={1}>
          {SPEAKERS.map(({ value, label, key }) => (
            <Button
              key={value}
              variant="quiet"
              aria-label={`Add a line: ${label}`}
              isDisabled={draft.state.mode === "locked"}
              onPress={() => marker.addUtterance(value)}
            >
              <Plus aria-hidden /> <span>{label}</span> <kbd>{key}</kbd>
            </Button>
          ))}
        </Row>
      </Row>
      {draft.state.label.transcript.map((utterance, index) => (
        <Line key={utterance.id} coding={coding} utterance={utterance} number={index + 1} />
      ))}
    </section>
  );
}

function Line(props: { coding: Coding; utterance: Utterance; number: number }): ReactNode {
  const { coding, utterance, number } = props;
  const { draft, marker, player } = coding;
  const { id, onsetMs, offsetMs } = utterance;
  const isLocked = draft.state.mode === "locked";
  return (
    <div className={styles.line}>
      <Select
        label={`Speaker of line ${number}`}
        hideLabel
        options={SPEAKERS}
        disabled={isLocked}
        value={utterance.speaker}
        onChange={(speaker) => draft.edit((label) => withUtterance(label, { ...utterance, speaker }))}
      />
      <Button variant="quiet" onPress={() => void player.seek(onsetMs)}>
        {timecode(onsetMs)} – {timecode(offsetMs)}
      </Button>
      <IconButton
        icon={X}
        label={`Remove line ${number}`}
        onPress={isLocked ? null : () => draft.edit((label) => withoutTimed(label, id))}
      />
      <TextField
        label={`Words of line ${number}`}
        hideLabel
        placeholder="What is said, without names"
        autoFocus={marker.state.selected === id}
        readOnly={isLocked}
        value={utterance.text}
        onChange={(text) => draft.type((label) => withUtterance(label, { ...utterance, text }))}
        onBlur={() => marker.select(null)}
      />
    </div>
  );
}
