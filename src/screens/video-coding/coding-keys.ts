import { useEffect, useEffectEvent, useRef } from "react";
import { cuesOf } from "../../study/video/two-pass";
import { activatesControl, isTyping, playerCommand } from "../common/video/player-keys";
import type { Coding } from "./coding";

/** What the keys do to the screen, as opposed to the label or the player. */
export interface ViewCommands {
  zoomPicture: (steps: number) => void;
  zoomTimeline: (steps: number) => void;
  writeNote: () => void;
  showHelp: () => void;
}

export const KEY_HELP: { title: string; keys: [keys: string[], action: string][] }[] = [
  {
    title: "Coding",
    keys: [
      [["Letter"], "Mark a cue present. Hold it to time the cue."],
      [["Shift", "Letter"], "Take a mark back, or mark “cannot see”"],
      [["1–9"], "Give the overall label and go on"],
      [["Enter"], "Confirm the muted label (unmuted pass)"],
      [["[", "]"], "Set in and out, then press a cue's letter"],
      [[";", ":"], "Transcribe the child or an adult (unmuted pass)"],
      [["Delete"], "Remove the selected event"],
      [["Esc"], "Drop the selection, or leave a text field"],
      [["Ctrl", "Z"], "Undo. With Shift, redo."],
      [["/"], "Write a note"],
      [["*"], "Flag the trial"],
      [["Backspace"], "Go back to the previous trial"],
      [["Page Down"], "Skip this trial for now"],
    ],
  },
  {
    title: "Playing",
    keys: [
      [["Space"], "Play or pause"],
      [["←", "→"], "One frame. With Shift, one second."],
      [["Home", "End"], "First or last frame"],
      [["↑", "↓"], "Faster or slower"],
      [["\\"], "Loop"],
      [["+", "-"], "Zoom the picture"],
      [[">", "<"], "Zoom the timeline"],
      [["?"], "This help"],
    ],
  },
];

/** The coding screen's keys, wherever the focus is, except in a text field or a dialog. */
export function useCodingKeys(coding: Coding, view: ViewCommands): void {
  // By physical key: Shift or Caps Lock can change a key's letter between its press and its release.
  const held = useRef(new Map<string, string>());

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.isComposing || document.querySelector("[role=dialog]")) return;
    if (isTyping(event)) {
      const leaves = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
      if (!leaves || event.target instanceof HTMLSelectElement) return;
      event.preventDefault();
      return (event.target as HTMLElement).blur();
    }
    // Many layouts type brackets with AltGr, which Windows reports as Ctrl with Alt.
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    const isBrowsers = event.altKey && /^(Arrow|[a-z]$)/i.test(event.key);
    const steer = isShortcut || isBrowsers ? null : playerCommand(coding.player, event);
    const command = isShortcut
      ? historyCommand(coding, event)
      : codingCommand(coding, view, event, held.current);
    if (isBrowsers || activatesControl(event) || !(steer ?? command)) return;
    event.preventDefault();
    if (steer) steer();
    else if (!event.repeat && coding.draft.state.mode !== "leaving") command?.();
  });
  const onKeyUp = useEffectEvent(({ code }: KeyboardEvent) => {
    const cue = held.current.get(code);
    held.current.delete(code);
    if (cue !== undefined) coding.marker.release(cue);
  });
  const onBlur = useEffectEvent(() => {
    coding.marker.release();
    void coding.draft.flush();
  });

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    // In the capture phase, because some buttons stop the keys that reach them.
    addEventListener("keydown", onKeyDown, { ...options, capture: true });
    addEventListener("keyup", onKeyUp, { ...options, capture: true });
    addEventListener("blur", onBlur, options);
    addEventListener("click", dropClickedFocus, { ...options, capture: true });
    return () => listening.abort();
  }, []);
}

function historyCommand({ draft }: Coding, { key, shiftKey }: KeyboardEvent): (() => void) | null {
  if (key.toLowerCase() === "z") return () => (shiftKey ? draft.redo() : draft.undo());
  return key.toLowerCase() === "y" ? () => draft.redo() : null;
}

function codingCommand(
  coding: Coding,
  view: ViewCommands,
  { key, code, shiftKey }: KeyboardEvent,
  held: Map<string, string>,
): (() => void) | null {
  const { draft, marker, pass, mutedLevel } = coding;
  const cue = cuesOf(draft.codebook, pass).find((candidate) => candidate.key === key.toLowerCase());
  if (cue && shiftKey) return () => marker.deny(cue.id);
  if (cue) {
    return () => {
      held.set(code, cue.id);
      marker.press(cue.id);
    };
  }
  const level = key === "Enter" ? mutedLevel : draft.codebook.label.levels[Number(key) - 1];
  if (level) return () => coding.giveLevel(level);

  switch (key) {
    case "[":
    case "]":
      return () => marker.setEdge(key === "[" ? "onsetMs" : "offsetMs");
    case ";":
    case ":":
      return pass === "unmuted" ? () => marker.addUtterance(key === ";" ? "child" : "adult") : null;
    case "Backspace":
      return marker.state.selected ? () => marker.removeSelected() : coding.goBack;
    case "Delete":
      return () => marker.removeSelected();
    case "Escape":
      return () => marker.select(null);
    case "PageDown":
      return coding.skip;
    case "*":
      return () => draft.toggleFlag();
    case "/":
      return view.writeNote;
    case "+":
    case "=":
    case "-":
      return () => view.zoomPicture(key === "-" ? -1 : 1);
    case ">":
    case "<":
      return () => view.zoomTimeline(key === ">" ? 1 : -1);
    case "?":
      return view.showHelp;
    default:
      return null;
  }
}

/** A clicked button would keep the focus, and take the next Space for itself. */
function dropClickedFocus({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element)
    target.closest<HTMLElement>("main button, header button")?.blur();
}
