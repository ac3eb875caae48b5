import { Check, EarOff, EyeOff } from "lucide-react";
import { type PointerEvent, type ReactNode, useRef } from "react";
import type { Cue } from "../../study/records/codebook";
import type { Mark } from "../../study/records/label";
import { markOf, withMark } from "../../study/video/label-edits";
import { cuesOf } from "../../study/video/two-pass";
import { IconButton } from "../../ui/icon-button";
import type { Coding } from "./coding";
import styles from "./sheet.module.css";

export function CueList({ coding }: { coding: Coding }): ReactNode {
  return (
    <ul className={styles.cues} aria-label="Cues">
      {cuesOf(coding.draft.codebook, coding.pass).map((cue) => (
        <CueRow key={cue.id} coding={coding} cue={cue} />
      ))}
    </ul>
  );
}

/** A tap turns the cue on or off, and a long press times it. */
function CueRow({ coding: { draft, marker, pass }, cue }: { coding: Coding; cue: Cue }): ReactNode {
  const mark = markOf(draft.state.label, cue.id);
  const isLocked = draft.state.mode === "locked";
  const cannot = pass === "muted" ? "Cannot see" : "Cannot hear";
  const setMark = (wanted: Mark | null): void => draft.edit((label) => withMark(label, cue.id, wanted));

  const before = useRef<{ mark: Mark | null; turnsOff: boolean } | null>(null);
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    before.current = { mark, turnsOff: mark === "present" && !marker.state.range };
    marker.press(cue.id);
  };
  const lift = (): void => {
    if (!marker.release(cue.id) && before.current?.turnsOff) setMark(null);
    before.current = null;
  };
  // The finger was scrolling the list.
  const cancel = (): void => {
    if (!marker.release(cue.id) && before.current) setMark(before.current.mark);
    before.current = null;
  };

  return (
    <li>
      <button
        type="button"
        className={styles.cue}
        aria-label={cue.name}
        aria-pressed={mark === "present"}
        aria-keyshortcuts={cue.key}
        title={cue.definition}
        disabled={isLocked}
        onPointerDown={press}
        onPointerUp={lift}
        onPointerCancel={cancel}
        onContextMenu={(event) => event.preventDefault()}
        onClick={({ detail }) => detail === 0 && setMark(mark === "present" ? null : "present")}
      >
        <kbd>{cue.key.toUpperCase()}</kbd>
        <span>{cue.name}</span>
        <small>
          {mark === "present" && <Check aria-hidden />}
          {mark && { present: "Present", absent: "Absent", "cannot-see": cannot }[mark]}
        </small>
      </button>
      <IconButton
        icon={pass === "muted" ? EyeOff : EarOff}
        label={`${cannot}: ${cue.name}`}
        shortcut={`Shift+${cue.key.toUpperCase()}`}
        isOn={mark === "cannot-see"}
        onPress={isLocked ? null : () => setMark(mark === "cannot-see" ? null : "cannot-see")}
      />
    </li>
  );
}
