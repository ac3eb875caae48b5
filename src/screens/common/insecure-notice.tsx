import type { ReactNode } from "react";

/** Why coding does not start on a plain HTTP address, and the fix. */
export const INSECURE_ADDRESS: ReactNode = (
  <>
    This address is plain HTTP. There a browser cannot keep the screen awake, open Cuebook offline or protect
    its storage, so a lesson could be lost. Put the output of <code>cuebook site</code> on an HTTPS host and
    open that, or use localhost on this computer. Take your study along as a bundle from the Data tab.
  </>
);
