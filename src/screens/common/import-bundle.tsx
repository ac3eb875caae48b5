import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import type { MergeResult } from "../../store/merge";
import { readRecord } from "../../store/reads";
import { studyKind } from "../../study/records/study";
import { FileButton } from "../../ui/file-button";
import { Row, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { type Task, useTask } from "../../ui/task";
import { counted } from "../../ui/wording";

type BundleImport = Task<[File], MergeResult & { title: string }>;

/** A button that merges a bundle, with its progress and outcome beneath it. */
export function ImportBundleButton({ children = "Import a bundle" }: { children?: ReactNode }): ReactNode {
  const task = useBundleImport();
  return (
    <Stack gap={3}>
      <Row>
        <ChooseBundle task={task}>{children}</ChooseBundle>
      </Row>
      <BundleImportStatus task={task} />
    </Stack>
  );
}

export function useBundleImport(): BundleImport {
  return useTask(async (controls, file: File) => {
    const result = await (await import("./bundles")).importBundle(file, controls);
    return { ...result, title: (await readRecord(result.study, studyKind))?.body.title ?? "" };
  });
}

export function ChooseBundle({ task, children }: { task: BundleImport; children: ReactNode }): ReactNode {
  return (
    <FileButton onFiles={([file]) => task.start(file)} isDisabled={task.isRunning}>
      <Upload aria-hidden /> {children}
    </FileButton>
  );
}

export function BundleImportStatus({ task }: { task: BundleImport }): ReactNode {
  if (!task.result) return <TaskStatus task={task} label="Importing the bundle" />;
  return <MergeOutcome {...task.result} source="this bundle" />;
}

export function MergeOutcome(props: MergeResult & { title: string; source: string }): ReactNode {
  const { added, conflicts, title, source } = props;
  return (
    <Notice tone={conflicts > 0 ? "warning" : "success"}>
      {added === 0
        ? `“${title}” already had everything in ${source}.`
        : `Imported ${counted(added, "new record")} into “${title}”.`}
      {conflicts > 0 && ` It has ${counted(conflicts, "conflict")} to settle on its Data tab.`}
    </Notice>
  );
}
