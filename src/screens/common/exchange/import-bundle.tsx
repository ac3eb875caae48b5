import { Upload } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import type { MergeResult } from "../../../store/merge";
import { FileButton } from "../../../ui/file-button";
import { Row, Stack } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { Notice } from "../../../ui/notice";
import { counted } from "../../../ui/wording";

const BundleReview = lazy(async () => ({ default: (await import("./bundle-review")).BundleReview }));

export type Outcome = MergeResult & { title: string };

export interface BundleImport {
  start: (file: File) => void;
  /** The preview while a bundle is under review, and afterwards the outcome. */
  status: ReactNode;
}

/** A button that previews and merges a bundle, with the outcome beneath it. */
export function ImportBundleButton({ children = "Import a bundle" }: { children?: ReactNode }): ReactNode {
  const bundleImport = useBundleImport();
  return (
    <Stack gap={3}>
      <Row>
        <ChooseBundle task={bundleImport}>{children}</ChooseBundle>
      </Row>
      {bundleImport.status}
    </Stack>
  );
}

export function useBundleImport(): BundleImport {
  const [state, setState] = useState<File | Outcome | null>(null);
  const status =
    state instanceof File ? (
      <Loading>
        <BundleReview file={state} onClose={setState} />
      </Loading>
    ) : (
      state && <MergeOutcome {...state} source="this bundle" />
    );
  return { start: setState, status };
}

export function ChooseBundle({ task, children }: { task: BundleImport; children: ReactNode }): ReactNode {
  return (
    <FileButton onFiles={([file]) => task.start(file)}>
      <Upload aria-hidden /> {children}
    </FileButton>
  );
}

export function MergeOutcome({ added, conflicts, title, source }: Outcome & { source: string }): ReactNode {
  return (
    <Notice tone={conflicts > 0 ? "warning" : "success"}>
      {added === 0
        ? `“${title}” already had everything in ${source}.`
        : `Imported ${counted(added, "new record")} into “${title}”.`}
      {conflicts > 0 && ` It has ${counted(conflicts, "conflict")} to settle on its Data tab.`}
    </Notice>
  );
}
