import { clsx } from "clsx";
import { type CSSProperties, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button, type Looks } from "../../ui/button";
import styles from "./game.module.css";

const HOLD_MS = 1200;

/** A finger or a mouse must stay on it, so that a child's stray tap does nothing. A key works at once. */
export function HoldButton({
  onHeld,
  variant,
  children,
}: Looks & { onHeld: () => void; children: ReactNode }): ReactNode {
  const [isDown, setDown] = useState(false);
  const act = useEffectEvent(onHeld);
  useEffect(() => {
    if (!isDown) return undefined;
    const timer = setTimeout(() => act(), HOLD_MS);
    return () => clearTimeout(timer);
  }, [isDown]);
  const isPointer = (type: string): boolean => type !== "keyboard" && type !== "virtual";
  return (
    <Button
      variant={variant}
      className={clsx(styles.hold, isDown && styles.held)}
      style={{ "--hold": `${HOLD_MS}ms` } as CSSProperties}
      onPressStart={({ pointerType }) => setDown(isPointer(pointerType))}
      onPressEnd={() => setDown(false)}
      onPress={({ pointerType }) => isPointer(pointerType) || onHeld()}
    >
      {children}
    </Button>
  );
}
