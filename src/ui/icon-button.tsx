import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./button.module.css";

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
  /** Null disables it. */
  onPress: (() => void) | null;
  /** Makes it a toggle. */
  isOn?: boolean;
  variant?: "primary" | "quiet";
}

/** A toolbar's button, named by a tooltip. */
export function IconButton(props: IconButtonProps): ReactNode {
  const { icon: Icon, label, shortcut, onPress, isOn, variant = "quiet" } = props;
  return (
    <button
      type="button"
      className={clsx(styles.button, styles[isOn ? "primary" : variant])}
      aria-label={label}
      aria-pressed={isOn}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={!onPress}
      onClick={onPress ?? undefined}
    >
      <Icon aria-hidden />
    </button>
  );
}
