import { ArrowLeftToLine, ArrowRightToLine, Minus, Plus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { findTimed } from "../../study/video/label-edits";
import { IconButton } from "../../ui/icon-button";
import { timecode } from "../../ui/wording";
import type { Coding } from "./coding";
import styles from "./timeline.module.css";

export function TimingTools({
  coding,
  onZoom,
}: {
  coding: Coding;
  onZoom: (steps: number) => void;
}): ReactNode {
  const { draft, marker } = coding;
  const selected = findTimed(draft.state.label, marker.state.selected);
  const ifUnlocked = (action: () => void): (() => void) | null =>
    draft.state.mode === "locked" ? null : action;
  return (
    <div className={styles.tools}>
      <IconButton
        icon={ArrowLeftToLine}
        label="Set in"
        shortcut="["
        onPress={ifUnlocked(() => marker.setEdge("onsetMs"))}
      />
      <IconButton
        icon={ArrowRightToLine}
        label="Set out"
        shortcut="]"
        onPress={ifUnlocked(() => marker.setEdge("offsetMs"))}
      />
      {selected && (
        <IconButton
          icon={Trash2}
          label="Remove event"
          shortcut="Delete"
          onPress={ifUnlocked(() => marker.removeSelected())}
        />
      )}
      {(selected ?? marker.state.range) && (
        <IconButton icon={X} label="Drop selection" shortcut="Esc" onPress={() => marker.select(null)} />
      )}
      <p>{advice(coding)}</p>
      <IconButton icon={Minus} label="Zoom timeline out" shortcut="<" onPress={() => onZoom(-1)} />
      <IconButton icon={Plus} label="Zoom timeline in" shortcut=">" onPress={() => onZoom(1)} />
    </div>
  );
}

function advice({ draft, marker }: Coding): string {
  const { range } = marker.state;
  const selected = findTimed(draft.state.label, marker.state.selected);
  if (selected)
    return `${timecode(selected.onsetMs)} to ${timecode(selected.offsetMs)}. In and out move its edges.`;
  if (!range) return "To time a cue, hold it, or set in and out first.";
  const out = range.hasOut ? `, out at ${timecode(range.offsetMs)}` : "";
  return `In at ${timecode(range.onsetMs)}${out}. Now press a cue.`;
}
