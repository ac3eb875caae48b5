import { ArrowUp, Film, Trash2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { naturalKey } from "../../study/ids";
import { bodies } from "../../study/record-kind";
import type { Pass } from "../../study/records/codebook";
import type { CodebookDraft } from "../../study/records/codebook-draft";
import { participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import { PASSES } from "../../study/video/blinding";
import { Button } from "../../ui/button";
import { Select, TextArea, TextField } from "../../ui/fields";
import { IconButton } from "../../ui/icon-button";
import { Columns, Muted, Row } from "../../ui/layout";
import { useRecords } from "../common/session";
import { TrialPlayer } from "../common/video/trial-player";
import { ParticipantField } from "./participant-field";
import { SetupDialog } from "./setup-dialog";
import styles from "./codebook.module.css";

export const PASS_TITLES: Record<Pass, string> = { muted: "Muted pass", unmuted: "Unmuted pass" };

type DraftCue = CodebookDraft["cues"][number];

interface CueFieldsProps {
  cue: DraftCue;
  onChange: (cue: DraftCue) => void;
  onRemove: () => void;
  onMoveUp: (() => void) | null;
}

export function CueFields({ cue, onChange, onRemove, onMoveUp }: CueFieldsProps): ReactNode {
  const [isPicking, setPicking] = useState(false);
  const change = (part: Partial<DraftCue>): void => onChange({ ...cue, ...part });
  const addExample = (trial: string): void => {
    change({ examples: [...new Set([...cue.examples, trial])] });
    setPicking(false);
  };
  return (
    <div role="group" aria-label={cue.name || "New cue"} className={styles.fields}>
      <TextField
        label="Name"
        maxLength={60}
        className={styles.name}
        value={cue.name}
        onChange={(name) => change({ name })}
      />
      <TextField
        label="Key"
        className={styles.short}
        value={cue.key.toUpperCase()}
        onFocus={(event) => event.target.select()}
        onChange={(typed) => change({ key: typed.slice(-1).toLowerCase() })}
      />
      <Select
        label="Pass"
        options={PASSES.map((value) => ({ value, label: PASS_TITLES[value] }))}
        value={cue.pass}
        onChange={(pass) => change({ pass })}
      />
      <TextArea
        label="Definition"
        rows={1}
        className={styles.long}
        value={cue.definition}
        onChange={(definition) => change({ definition })}
      />
      <Row gap={1}>
        {cue.examples.map((trial, index) => (
          <Button
            key={trial}
            aria-label={`Remove example ${index + 1}`}
            onPress={() => change({ examples: cue.examples.toSpliced(index, 1) })}
          >
            Example {index + 1} <X aria-hidden />
          </Button>
        ))}
        <IconButton icon={Film} label="Add an example" onPress={() => setPicking(true)} />
        <IconButton icon={ArrowUp} label="Move up" onPress={onMoveUp} />
        <IconButton icon={Trash2} label="Remove" onPress={onRemove} />
      </Row>
      {isPicking && (
        <SetupDialog title={`An example of ${cue.name || "this cue"}`} wide onClose={() => setPicking(false)}>
          <ExamplePicker onPick={addExample} />
        </SetupDialog>
      )}
    </div>
  );
}

function ExamplePicker({ onPick }: { onPick: (trial: string) => void }): ReactNode {
  const [code, setCode] = useState("");
  const [id, setId] = useState("");
  const participant = bodies(useRecords(participantKind)).find(
    (it) => it.id === naturalKey(code) && it.consent !== "none",
  );
  const trials = bodies(useRecords(trialKind))
    .filter((trial) => trial.participant === participant?.id && trial.footage)
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const trial = trials.find((it) => it.id === id) ?? trials[0];
  return (
    <>
      <Muted>
        A coder who has this trial in their queue cannot watch it as an example until they have finished it.
        Exclude it, and every coder can.
      </Muted>
      <Columns minWidth={200}>
        <ParticipantField value={code} onChange={setCode} />
        <Select
          label="Trial"
          options={trials.map((it) => ({ value: it.id, label: it.name }))}
          value={trial?.id ?? ""}
          onChange={setId}
        />
      </Columns>
      {trial && <TrialPlayer trial={trial} sound />}
      <Row justify="end">
        <Button variant="primary" isDisabled={!trial} onPress={() => trial && onPick(trial.id)}>
          Use as an example
        </Button>
      </Row>
    </>
  );
}
