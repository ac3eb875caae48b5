import { useBlocker } from "@tanstack/react-router";
import { Trash2, Volume2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { bodies } from "../../study/record-kind";
import { clipKind } from "../../study/records/clip";
import type { Participant } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import { trialName } from "../../study/video/name-pattern";
import { recordingId, wholeClip } from "../../study/video/trial-rows";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { IconButton } from "../../ui/icon-button";
import { Muted, Row } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted, timecode } from "../../ui/wording";
import { useBlinding } from "../common/blinding";
import { useCommit, useRecord, useRecords } from "../common/session";
import { FootagePlayer } from "../common/video/footage-player";
import { usePlayer } from "../common/video/player-state";
import { SetupDialog } from "./setup-dialog";
import { place, useAuthorship } from "./setup-tasks";
import { useLastTrialNumber } from "./trial-numbers";
import styles from "./video-setup.module.css";

const DISCARD = "Discard the trials that you have marked?";

interface Cut {
  /** Empty takes the next number, in order of time. */
  name: string;
  startMs: number;
  endMs: number;
  /** From the recording's start. */
  feedbackAtMs: number | null;
}

interface CutProps {
  clip: string;
  participant: Pick<Participant, "id" | "code">;
  onClose: () => void;
}

export function CutDialog(props: CutProps): ReactNode {
  const [cuts, setCuts] = useState<Cut[]>([]);
  useBlocker({ shouldBlockFn: () => !confirm(DISCARD), disabled: cuts.length === 0 });
  const leave = (): void => {
    if (cuts.length === 0 || confirm(DISCARD)) props.onClose();
  };
  return (
    <SetupDialog title={`Cut ${props.participant.code}'s recording into trials`} wide onClose={leave}>
      <Cutter {...props} cuts={cuts} onChange={setCuts} />
    </SetupDialog>
  );
}

function Cutter(props: CutProps & { cuts: Cut[]; onChange: (cuts: Cut[]) => void }): ReactNode {
  const { participant, cuts, onChange } = props;
  const authorship = useAuthorship();
  const commit = useCommit();
  const blinding = useBlinding();
  const player = usePlayer();
  const clip = useRecord(clipKind, props.clip)?.body;
  const whole = clip ? recordingId(clip) : "";
  const earlier = bodies(useRecords(trialKind)).filter(
    ({ id, footage }) => footage?.clip === props.clip && id !== whole,
  );
  const last = useLastTrialNumber(whole)(participant.code);
  const [open, setOpen] = useState<Pick<Cut, "startMs" | "feedbackAtMs"> | null>(null);
  const [hasSound, setSound] = useState(false);

  const start = (): void => setOpen({ startMs: player.state.timeMs, feedbackAtMs: null });
  const markFeedback = (): void => {
    if (open && player.state.timeMs >= open.startMs) setOpen({ ...open, feedbackAtMs: player.state.timeMs });
  };
  const end = (): void => {
    // The frame on screen is the trial's last.
    const endMs = player.state.frameEndMs;
    if (!open || endMs <= open.startMs) return;
    const cut = {
      ...open,
      name: "",
      endMs,
      feedbackAtMs: (open.feedbackAtMs ?? Infinity) < endMs ? open.feedbackAtMs : null,
    };
    onChange([...cuts.filter((it) => it.startMs !== cut.startMs), cut].sort((a, b) => a.startMs - b.startMs));
    setOpen(null);
  };
  useHotkeys("i", start, KEY_OPTIONS, [player]);
  useHotkeys("f", markFeedback, KEY_OPTIONS, [open]);
  useHotkeys("o", end, KEY_OPTIONS, [open, cuts]);

  const listen = useTask(async () => {
    await commit(blinding.looksAt([{ id: whole, participant: participant.id }, ...earlier]));
    setSound(true);
  });
  const nameOf = (cut: Cut, index: number): string => trialName(cut.name) || String(last + index + 1);
  const save = useTask(async ({ signal }) => {
    const rows = cuts.map((cut, index) => {
      const { startMs, endMs, feedbackAtMs } = cut;
      const feedbackMs = feedbackAtMs === null ? undefined : feedbackAtMs - startMs;
      return {
        participant: participant.code,
        trial: { name: nameOf(cut, index), footage: { clip: props.clip, startMs, endMs }, feedbackMs },
      };
    });
    await place(authorship, { rows }, signal);
    props.onClose();
  });
  if (!clip) return null;

  return (
    <>
      <div className={styles.screen}>
        <FootagePlayer player={player} footage={wholeClip(clip)} sound={hasSound} />
      </div>
      <Row gap={2} justify="center">
        <Button onPress={start} aria-keyshortcuts="I">
          Start a trial here <kbd aria-hidden>I</kbd>
        </Button>
        <Button onPress={markFeedback} aria-keyshortcuts="F" isDisabled={!open}>
          Feedback here <kbd aria-hidden>F</kbd>
        </Button>
        <Button onPress={end} aria-keyshortcuts="O" isDisabled={!open}>
          End it here <kbd aria-hidden>O</kbd>
        </Button>
        <span role="status">
          {open &&
            `From ${timecode(open.startMs)}${open.feedbackAtMs === null ? "" : `, feedback at ${timecode(open.feedbackAtMs)}`}`}
        </span>
      </Row>
      {cuts.length > 0 && (
        <Table
          label="Marked trials"
          stacks
          rows={cuts}
          rowKey={(cut) => cut.startMs}
          columns={[
            {
              header: "Trial",
              cell: (cut, index) => (
                <TextField
                  label={`Name of trial ${index + 1}`}
                  hideLabel
                  maxLength={60}
                  placeholder={nameOf(cut, index)}
                  value={cut.name}
                  onChange={(name) => onChange(cuts.with(index, { ...cut, name }))}
                />
              ),
            },
            { header: "Start", cell: (cut) => timecode(cut.startMs) },
            {
              header: "Feedback",
              cell: (cut) => (cut.feedbackAtMs === null ? "Not marked" : timecode(cut.feedbackAtMs)),
            },
            { header: "End", cell: (cut) => timecode(cut.endMs) },
            {
              header: "Remove",
              alignEnd: true,
              cell: (_, index) => (
                <IconButton
                  icon={Trash2}
                  label={`Remove trial ${index + 1}`}
                  onPress={() => onChange(cuts.toSpliced(index, 1))}
                />
              ),
            },
          ]}
        />
      )}
      <Muted>
        {earlier.length > 0 &&
          `${counted(earlier.length, "trial")} cut from it earlier will stay, unless a new one takes the same name. `}
        {clip.hasAudio &&
          !hasSound &&
          "It is silent to keep you blind. " +
            "Turning the sound on is recorded, and your own codes of these trials then stay out of reliability."}
      </Muted>
      <ErrorNotice error={listen.error} />
      <TaskStatus task={save} label="Saving" />
      <Row justify="end" gap={2}>
        {clip.hasAudio && !hasSound && (
          <Button onPress={() => listen.start()}>
            <Volume2 aria-hidden /> Turn the sound on
          </Button>
        )}
        <Button variant="primary" isDisabled={cuts.length === 0} onPress={() => save.start()}>
          Save {counted(cuts.length, "trial")}
        </Button>
      </Row>
    </>
  );
}

/** The scrubber is a slider, which the library would otherwise take for a field being typed in. */
const KEY_OPTIONS = { enableOnFormTags: ["slider", "select"] } as const;
