import type { ReactNode } from "react";
import { Sections } from "../../ui/sections";
import { useSession } from "../common/session";
import { syncSections } from "../sync/sections";
import { Backups } from "./backups";
import { ExportFiles } from "./export-files";
import { ImportFiles } from "./import-files";
import { Removal } from "./removal";

export function Data(): ReactNode {
  return (
    <Sections
      label="Data"
      sections={[
        { id: "bundles", title: "Back up and merge", content: <Backups /> },
        { id: "import", title: "Import", content: <ImportFiles /> },
        { id: "export", title: "Export", content: <ExportFiles /> },
        ...syncSections(useSession().coder),
        { id: "remove", title: "Withdraw or delete", content: <Removal /> },
      ]}
    />
  );
}
