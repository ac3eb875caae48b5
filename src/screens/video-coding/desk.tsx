import { type ReactNode, useEffect, useRef, useState } from "react";
import { CODING_LOCK, holdShared } from "../../device/locks";
import { Button } from "../../ui/button";
import { TextArea } from "../../ui/fields";
import { Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { PlayerControls } from "../common/video/player-controls";
import { PlayerPicture, ZOOMS } from "../common/video/player-picture";
import { type Coding, type CodingProps, useCoding } from "./coding";
import { useCodingKeys } from "./coding-keys";
import { CueList } from "./cue-list";
import { DeskBar } from "./desk-bar";
import { Help } from "./help";
import { LevelButtons } from "./level-buttons";
import { Suggestions } from "./suggestions";
import { Timeline } from "./timeline";
import { TimingTools } from "./timing-tools";
import { Transcript } from "./transcript";
import styles from "./desk.module.css";

/** The timeline zooms in until it shows about this much. */
const CLOSEST_VIEW_MS = 500;

/** The coding screen. It stays mounted from trial to trial, so speed, loop and zoom carry over. */
export function Desk(props: CodingProps): ReactNode {
  const coding = useCoding(props);
  const { player, draft, pass } = coding;
  const { footage } = props.trial;
  const [zoom, setZoom] = useState(1);
  const [wantedStretch, setStretch] = useState(1);
  const [isHelpOpen, setHelpOpen] = useState(false);
  const note = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    const open = new AbortController();
    holdShared(CODING_LOCK, open.signal);
    return () => open.abort();
  }, []);

  const maxStretch =
    2 ** Math.max(0, Math.floor(Math.log2((footage.endMs - footage.startMs) / CLOSEST_VIEW_MS)));
  const stretch = Math.min(wantedStretch, maxStretch);
  const zoomTimeline = (steps: number): void =>
    setStretch(Math.min(maxStretch, Math.max(1, stretch * 2 ** steps)));
  const showHelp = (): void => {
    player.pause();
    setHelpOpen(true);
  };
  useCodingKeys(coding, {
    zoomPicture: (steps) => setZoom(ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom),
    zoomTimeline,
    writeNote: () => note.current?.focus(),
    showHelp,
  });

  return (
    <div className={styles.desk}>
      <DeskBar coding={coding} trial={props.trial} progress={props.progress} onHelp={showHelp} />
      <main className={styles.main}>
        <div className={styles.viewer}>
          <PlayerPicture player={player} loading={coding.loading} zoom={zoom} />
          <PlayerControls player={player} zoom={zoom} onZoom={setZoom} />
          <Timeline key={props.trial.id} coding={coding} stretch={stretch} />
          <TimingTools coding={coding} onZoom={zoomTimeline} />
        </div>
        <div className={styles.sheet}>
          <div className={styles.entries}>
            <Standing coding={coding} isAmended={props.work.amendment !== null} />
            <Suggestions coding={coding} place={props.place} work={props.work} />
            <CueList coding={coding} />
            {pass === "unmuted" && <Transcript coding={coding} />}
            <TextArea
              ref={note}
              label="Note"
              hideLabel
              placeholder="Note, without names (press /)"
              rows={1}
              readOnly={!draft.isEditable}
              value={draft.state.label.note}
              onChange={(text) => draft.type((label) => ({ ...label, note: text }))}
            />
          </div>
          <LevelButtons coding={coding} />
        </div>
      </main>
      {isHelpOpen && <Help codebook={draft.codebook} pass={pass} onClose={() => setHelpOpen(false)} />}
    </div>
  );
}

/** Whatever is out of the ordinary about this pass. */
function Standing({ coding, isAmended }: { coding: Coding; isAmended: boolean }): ReactNode {
  const { draft, pass, hearingError } = coding;
  const { mode, error } = draft.state;
  const after = pass === "muted" ? "after hearing the sound" : "after the trial opened to you";
  return (
    <>
      {hearingError && (
        <Notice tone="error">The unmuted pass could not be opened. {hearingError.message}</Notice>
      )}
      {error && (
        <Notice tone="error">
          <Row gap={2}>
            <p>Not saved. {error.message}</p>
            {draft.isEditable && <Button onPress={() => void draft.save()}>Save again</Button>}
          </Row>
        </Notice>
      )}
      {mode === "locked" && (
        <Notice>
          <Row gap={2}>
            <p>
              This pass is locked{isAmended && " and amended"}. A change is recorded as made {after}.
            </p>
            <Button onPress={() => draft.startAmending()}>Amend</Button>
          </Row>
        </Notice>
      )}
      {mode === "amending" && (
        <Notice tone="warning">
          Amending. Changes are recorded as made {after}. Reliability uses the original.
        </Notice>
      )}
    </>
  );
}
