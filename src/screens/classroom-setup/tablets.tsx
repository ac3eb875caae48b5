import { Download, QrCode, ScanLine } from "lucide-react";
import { type ReactNode, useState } from "react";
import { shareOrDownload } from "../../device/downloads";
import { SETUP_ENTITIES } from "../../study/classroom/classroom-setup";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Card, Columns, Muted, Row, Stack } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { ReadinessCard } from "../common/classroom/readiness";
import { exportBundle } from "../common/exchange/bundles";
import { ChooseBundle, useBundleImport } from "../common/exchange/import-bundle";
import { ShowQr } from "../common/exchange/qr-exchange";
import { ScanDialog } from "../common/exchange/scan-dialog";
import { useSession } from "../common/session";
import { StudyKeyCard } from "../common/study-key";

export function Tablets(): ReactNode {
  const { study } = useSession();
  const [dialog, setDialog] = useState<"show" | "scan" | null>(null);
  const close = (): void => setDialog(null);
  const bundleImport = useBundleImport();
  const saveFile = useTask(async (controls) =>
    shareOrDownload(await exportBundle(study, controls, { name: "set-up", entities: SETUP_ENTITIES })),
  );
  return (
    <Columns minWidth={380}>
      <Stack gap={5}>
        <Card
          title="Send the set-up to another tablet"
          description={
            "It holds the coders, scheme, criterion, classes, seats, " +
            "study codes and consent, and no names, logins or observations."
          }
        >
          <Row gap={2}>
            <Button variant="primary" onPress={() => setDialog("show")}>
              <QrCode aria-hidden /> Show QR code
            </Button>
            <Button onPress={() => saveFile.start()} isPending={saveFile.isRunning}>
              <Download aria-hidden /> Export set-up file
            </Button>
          </Row>
          <TaskStatus task={saveFile} label="Writing the set-up" />
        </Card>
        <Card
          title="Take changes from another tablet"
          description="They merge with what is here, and nothing is overwritten."
        >
          <Row gap={2}>
            <Button onPress={() => setDialog("scan")}>
              <ScanLine aria-hidden /> Scan a QR code
            </Button>
            <ChooseBundle task={bundleImport}>Import a file</ChooseBundle>
          </Row>
          {bundleImport.status}
        </Card>
        <StudyKeyCard />
      </Stack>
      <ReadinessCard />
      {dialog === "show" && (
        <Dialog title="Set-up as a QR code" onClose={close}>
          <Muted>On the other tablet, open Cuebook and choose Scan a QR code.</Muted>
          <ShowQr entities={SETUP_ENTITIES} />
        </Dialog>
      )}
      {dialog === "scan" && <ScanDialog onClose={close} />}
    </Columns>
  );
}
