import type { ReactNode } from "react";
import { Card, Columns } from "../../ui/layout";
import { BackupButton } from "../common/backup-button";
import { ImportBundleButton } from "../common/import-bundle";

export function Data(): ReactNode {
  return (
    <Columns>
      <Card title="Back up or hand in">
        <BackupButton variant="primary">Export bundle</BackupButton>
      </Card>
      <Card title="Merge">
        <ImportBundleButton />
      </Card>
    </Columns>
  );
}
