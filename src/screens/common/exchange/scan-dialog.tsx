import type { ReactNode } from "react";
import { Dialog } from "../../../ui/dialog";
import { Muted } from "../../../ui/layout";
import { ScanQr } from "./qr-exchange";

export function ScanDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Scan a QR code" onClose={onClose}>
      <Muted>
        On the other tablet, open the study's Set up tab, then Tablets, then Show QR code. Hold this camera
        over it until every code is read.
      </Muted>
      <ScanQr />
    </Dialog>
  );
}
