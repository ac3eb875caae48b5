import { type ReactNode, useState } from "react";
import { trialName } from "../../study/video/name-pattern";
import { type NamedClip, wholeClip } from "../../study/video/trial-rows";
import { TextField } from "../../ui/fields";
import { counted } from "../../ui/wording";
import { clipTitle } from "./clip-wording";
import { ParticipantField } from "./participant-field";
import { PlacingForm } from "./placing-form";
import { SetupDialog } from "./setup-dialog";
import { useLastTrialNumber } from "./trial-numbers";

interface ByHandProps {
  clips: NamedClip[];
  onClose: () => void;
}

export function ByHandDialog(props: ByHandProps): ReactNode {
  return (
    <SetupDialog title={`Assign ${counted(props.clips.length, "video")}`} onClose={props.onClose}>
      <ByHandForm {...props} />
    </SetupDialog>
  );
}

function ByHandForm({ clips, onClose }: ByHandProps): ReactNode {
  const [typed, setTyped] = useState("");
  const [trial, setTrial] = useState("");
  const participant = typed.trim();
  const last = useLastTrialNumber()(participant);
  const rows = clips.map((clip, index) => ({
    participant,
    trial: { name: trialName(trial) || String(last + index + 1), footage: wholeClip(clip) },
  }));
  const titles = new Map(clips.map((clip) => [clip.fingerprint, clipTitle(clip)]));
  return (
    <PlacingForm
      action="Assign"
      rows={participant ? rows : []}
      fileOf={(clip) => titles.get(clip)}
      onClose={onClose}
    >
      <ParticipantField value={typed} onChange={setTyped} />
      {clips.length === 1 && (
        <TextField
          label="Trial"
          hint="Leave it empty for their next number."
          maxLength={60}
          value={trial}
          onChange={setTrial}
        />
      )}
    </PlacingForm>
  );
}
