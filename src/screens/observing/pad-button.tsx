import type { ComponentProps, ReactNode } from "react";

interface PadButtonProps extends Omit<ComponentProps<"button">, "onClick"> {
  onTap: () => void;
  isOff?: boolean;
}

/** A click gives it no focus: the space bar would then repeat the tap on a later student. */
export function PadButton({ onTap, isOff = false, ...button }: PadButtonProps): ReactNode {
  return (
    <button
      {...button}
      type="button"
      aria-disabled={isOff}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => isOff || onTap()}
    />
  );
}
