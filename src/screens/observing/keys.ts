import { useEffect, useEffectEvent } from "react";
import { choicesOf } from "../../study/classroom/lesson-summary";
import type { Code, Dimension, Scheme } from "../../study/records/scheme";

const CODE_KEYS = "1234567890qwertyuiopasdfghjkl;zxcvbnm,";
const ROW_LENGTH = 10;

export interface KeyedDimension {
  dimension: Dimension;
  choices: { code: Code; key: string | undefined }[];
}

/** Each dimension starts a row of the keyboard, so the keys lie as the buttons do. */
export function keyedDimensions(scheme: Scheme): KeyedDimension[] {
  let first = 0;
  return scheme.dimensions.map((dimension) => {
    const choices = choicesOf(dimension).map((code, index) => ({ code, key: CODE_KEYS[first + index] }));
    first += Math.ceil(choices.length / ROW_LENGTH) * ROW_LENGTH;
    return { dimension, choices };
  });
}

/** Calls what is bound to a key, by its name in lower case. A key that is held down counts once. */
export function useKeys(bindings: ReadonlyMap<string | undefined, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const bound = bindings.get(event.key.toLowerCase());
    if (!bound || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) bound();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener, { capture: true });
    return () => removeEventListener("keydown", listener, { capture: true });
  }, []);
}
