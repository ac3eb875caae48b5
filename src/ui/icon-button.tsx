import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./button.module.css";

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
  onPress: () => void;
  /** Makes it a toggle. */
  isOn?: boolean;
  isDisabled?: boolean;
  variant?: "primary" | "quiet";
}

/** A toolbar's button, named by a tooltip. */
export function IconButton(props: IconButtonProps): ReactNode {
  const { icon: Icon, label, shortcut, onPress, isOn, isDisabled, variant = "quiet" } = props;
  return (
    <button
      type="button"
      className={clsx(styles.button, styles[isOn ? "primary" : variant])}
      aria-label={label}
      aria-pressed={isOn}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={isDisabled}
      onClick={onPress}
    >
      <Icon aria-hidden />
    </button>
  );
}
