import { createLink } from "@tanstack/react-router";
import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from "react-aria-components";
import styles from "./button.module.css";

export interface Looks {
  variant?: "primary" | "secondary" | "quiet" | "danger";
  className?: string;
}

export function Button({
  variant = "secondary",
  className,
  isPending,
  ...props
}: AriaButtonProps & Looks): ReactNode {
  // React Aria's own pending state leaves an announcement that points at the button for seconds after it is gone.
  const pending = isPending && ({ "aria-disabled": true, type: "button", onPress: undefined } as const);
  return <AriaButton {...props} {...pending} className={clsx(styles.button, styles[variant], className)} />;
}

/** A link to a route, drawn as a button. */
export const LinkButton = createLink(Anchor);

function Anchor({
  variant = "secondary",
  className,
  children,
  ...props
}: ComponentProps<"a"> & Looks): ReactNode {
  return (
    <a {...props} className={clsx(styles.button, styles[variant], className)}>
      {children}
    </a>
  );
}
