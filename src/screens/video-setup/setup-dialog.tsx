import type { ComponentProps, ReactNode } from "react";
import { Dialog } from "../../ui/dialog";
import { Loading } from "../../ui/loading";

/** A dialog whose content may suspend without hiding the page behind it. */
export function SetupDialog({ children, ...dialog }: ComponentProps<typeof Dialog>): ReactNode {
  return (
    <Dialog {...dialog}>
      <Loading>{children}</Loading>
    </Dialog>
  );
}
