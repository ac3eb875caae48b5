import { useParams } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { LinkButton } from "../../../ui/button";
import { Dialog } from "../../../ui/dialog";
import { Muted, Row } from "../../../ui/layout";
import { forgetCoder } from "../picked-coder";
import { ScanQr } from "./qr-exchange";

export function ScanDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { studyId: openStudy } = useParams({ strict: false });
  const [scanned, setScanned] = useState(openStudy);
  return (
    <Dialog title="Scan a QR code" onClose={onClose}>
      <Muted>
        On the other device, open the study's Set up tab, then Tablets, then Show QR code. Hold this camera
        over it until every code is read. To join a synced study, scan the code under Data, then Sync.
      </Muted>
      <ScanQr onMerged={({ study }) => setScanned(study)} />
      {scanned && scanned !== openStudy && (
        <Row justify="end">
          <LinkButton
            variant="primary"
            to="/study/$studyId/code"
            params={{ studyId: scanned }}
            onClick={forgetCoder}
          >
            Open the study
          </LinkButton>
        </Row>
      )}
    </Dialog>
  );
}
