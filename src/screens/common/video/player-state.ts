import { useState, useSyncExternalStore } from "react";
import { Player, type PlayerState } from "../../../media/player";

export function usePlayer(): Player {
  const [player] = useState(() => new Player());
  return player;
}

/** One value of a player's state. Select no more than is drawn: the time changes with every frame. */
export function usePlayerState<Value>(player: Player, select: (state: PlayerState) => Value): Value {
  return useSyncExternalStore(player.subscribe, () => select(player.state));
}
