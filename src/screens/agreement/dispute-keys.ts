import { useEffect, useEffectEvent } from "react";
import { activatesControl, isTyping } from "../common/video/player-keys";

/** The keys that take each coder's value, in the order of their columns. */
export const SIDE_KEYS = ["a", "b", "c", "d", "e", "f"];

/** A held key repeats only these, so that it cannot decide a whole trial. */
const REPEATING = new Set(["ArrowUp", "ArrowDown"]);

/** Runs the command for each key, wherever the focus is, unless a field, a button or the player has taken the key. */
export function useDisputeKeys(commandFor: (event: KeyboardEvent) => (() => void) | null | undefined): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    // A key pressed over a dialog must not decide what lies behind it.
    if (document.querySelector("[role=dialog], dialog[open]")) return;
    if (isTyping(event) || activatesControl(event)) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.has(event.key)) command();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
