import { type Player, RATES } from "../../../media/player";

const JUMP_MS = 1000;

type Press = Pick<KeyboardEvent, "key" | "shiftKey" | "repeat" | "target">;

/** What a key does to a player, or null if it is not one of the player's. */
export function playerCommand(player: Player, press: Press): (() => void) | null {
  const { rate, loop } = player.state;
  const once = (command: () => void) => (): void => {
    if (!press.repeat) command();
  };
  const rateAfter = (steps: number): number => RATES[RATES.indexOf(rate) + steps] ?? rate;
  switch (press.key) {
    case " ":
      return activatesControl(press) ? null : once(() => player.toggle());
    case "ArrowLeft":
    case "ArrowRight":
      return () => void player.step(press.key === "ArrowLeft" ? -1 : 1, press.shiftKey ? JUMP_MS : 0);
    case "Home":
      return () => void player.seek(0);
    case "End":
      return () => void player.seek(Infinity);
    case "ArrowUp":
      return once(() => player.setRate(rateAfter(1)));
    case "ArrowDown":
      return once(() => player.setRate(rateAfter(-1)));
    case "\\":
      return once(() => player.setLoop(!loop));
    default:
      return null;
  }
}

/** The key goes to a field, so it is no command. A list keeps the focus after a click, so it gets few keys. */
export function isTyping({ key, target }: Pick<Press, "key" | "target">): boolean {
  if (key.startsWith("Arrow") && target instanceof Element && target.matches("[data-takes-arrows]"))
    return true;
  const fields = ["ArrowUp", "ArrowDown", "Enter"].includes(key)
    ? "input, textarea, select"
    : "input, textarea";
  return target instanceof Element && target.matches(fields);
}

/** Space and Enter belong to the button or link that has the focus. */
export function activatesControl({ key, target }: Pick<Press, "key" | "target">): boolean {
  return (
    (key === " " || key === "Enter") && target instanceof Element && target.matches("button, a, summary")
  );
}
