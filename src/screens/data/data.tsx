import { useSuspenseQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { studyQuery } from "../../store/queries";
import { countRevisions } from "../../store/reads";
import { backupKind } from "../../study/records/backup";
import { Card, Columns } from "../../ui/layout";
import { Sections } from "../../ui/sections";
import { counted, dateAndTime } from "../../ui/wording";
import { BackupButton } from "../common/backup-button";
import { ImportBundleButton } from "../common/import-bundle";
import { useRecord, useSession } from "../common/session";
import { Conflicts } from "./conflicts";
import { ExportFiles } from "./export-files";
import { ImportFiles } from "./import-files";

export function Data(): ReactNode {
  return (
    <Sections
      label="Data"
      sections={[
        { id: "bundles", title: "Back up and merge", content: <Bundles /> },
        { id: "import", title: "Import", content: <ImportFiles /> },
        { id: "export", title: "Export", content: <ExportFiles /> },
      ]}
    />
  );
}

function Bundles(): ReactNode {
  const { study } = useSession();
  const backup = useRecord(backupKind)?.body;
  const revisions = useSuspenseQuery(
    studyQuery(study.id, ["revision count"], "all", () => countRevisions(study.id)),
  ).data;
  const since = revisions - (backup?.revisions ?? 0);
  return (
    <>
      <Columns>
        <Card
          title="Back up or hand in"
          description="A bundle holds the whole study with its history, for your team. It holds no names, logins, file names or video."
        >
          <p>
            {backup ? `Last exported ${dateAndTime(backup.atMs)}. ` : "Never exported from this device. "}
            {backup && (since > 0 ? `${counted(since, "change")} since.` : "Nothing has changed since.")}
          </p>
          <BackupButton variant="primary">Export bundle</BackupButton>
        </Card>
        <Card
          title="Merge"
          description="Bring in another device's or coder's work. Bundles merge in any order, and importing one twice adds nothing."
        >
          <ImportBundleButton />
        </Card>
      </Columns>
      <Conflicts />
    </>
  );
}
