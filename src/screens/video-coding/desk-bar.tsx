import {
  ArrowLeft,
  CircleHelp,
  Flag,
  Redo2,
  SkipBack,
  SkipForward,
  Undo2,
  Volume2,
  VolumeX,
} from "lucide-react";
import type { ReactNode } from "react";
import type { CodableTrial } from "../../study/video/queue";
import type { QueueProgress } from "../../study/video/queue-progress";
import { PASS_NAMES } from "../../study/video/two-pass";
import { LinkButton } from "../../ui/button";
import { IconButton } from "../../ui/icon-button";
import { Badge } from "../../ui/notice";
import { useSession } from "../common/session";
import { SyncStatus } from "../common/sync/sync-status";
import { usePlayerState } from "../common/video/player-state";
import type { Coding } from "./coding";
import styles from "./desk.module.css";

interface DeskBarProps {
  coding: Coding;
  trial: CodableTrial;
  progress: QueueProgress<CodableTrial>;
  onHelp: () => void;
}

/** A trial is known here only by its place in the coder's own shuffled queue. */
export function DeskBar({ coding, trial, progress, onHelp }: DeskBarProps): ReactNode {
  const { study, coder } = useSession();
  const { pass, draft, player, previous, goBack, skip } = coding;
  const { label, past, future, isSaved, error } = draft.state;
  const isSilent = usePlayerState(player, ({ source }) => source?.hasSound === false);
  const Sound = pass === "muted" ? VolumeX : Volume2;
  const [place, total, done] = [
    progress.positionOf(trial.id) + 1,
    progress.queue.length,
    progress.finishedCount(pass),
  ].map((count) => count.toLocaleString("en"));
  return (
    <header className={styles.bar}>
      <div>
        <LinkButton
          variant="quiet"
          to="/study/$studyId/code"
          params={{ studyId: study.id }}
          aria-label="Queue"
        >
          <ArrowLeft aria-hidden />
        </LinkButton>
        <Sound aria-hidden />
        <h1 aria-live="polite">
          {PASS_NAMES[pass]}{" "}
          <span>
            Clip {place} of {total}
          </span>
        </h1>
        {pass === "unmuted" && isSilent && <Badge tone="warning">This video has no sound</Badge>}
        {study.simulated && <Badge tone="warning">Simulated data</Badge>}
      </div>
      <p className={styles.status}>
        <span>{coder.name}</span>
        <span>{done} finished</span>
        {previous && <span>Previous: {previous.level?.name ?? "skipped"}</span>}
        <SyncStatus />
        <span>{isSaved ? "Saved" : error ? "Not saved" : "Saving…"}</span>
      </p>
      <div>
        <IconButton icon={SkipBack} label="Previous trial" shortcut="Backspace" onPress={goBack} />
        <IconButton icon={SkipForward} label="Skip for now" shortcut="Page Down" onPress={skip} />
        <IconButton
          icon={Undo2}
          label="Undo"
          shortcut="Ctrl+Z"
          onPress={past.length > 0 ? () => draft.undo() : null}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          onPress={future.length > 0 ? () => draft.redo() : null}
        />
        <IconButton
          icon={Flag}
          label="Flag"
          shortcut="*"
          isOn={label.flagged}
          onPress={draft.state.mode === "locked" ? null : () => draft.toggleFlag()}
        />
        <IconButton icon={CircleHelp} label="Help" shortcut="?" onPress={onHelp} />
      </div>
    </header>
  );
}
