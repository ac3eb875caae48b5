import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { proxy, type Remote } from "comlink";
import { type ReactNode, useId, useState } from "react";
import { runInWorker } from "../../device/worker-task";
import { lacksKey, MISSING_KEY } from "../../study/study-key";
import { Button } from "../../ui/button";
import { DropZone } from "../../ui/drop-zone";
import { Card, EmptyState, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { ErrorNotice, Notice } from "../../ui/notice";
import { Progress, TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useBundleImport } from "../common/exchange/import-bundle";
import { ImportChoiceFields } from "../common/exchange/import-choice-fields";
import { useSession } from "../common/session";
import { KeyActions, useKeyring } from "../common/study-key";
import type { DroppedFile } from "./import-reading";
import { ImportRemarks, ImportSample } from "./import-remarks";
import type { ImportPreview, ImportWorker } from "./import.worker";

const FORMATS = {
  classroom: "HART logs and schemes, BORIS files, or any CSV, TSV or XLSX table of observations.",
  video:
    "ELAN, BORIS, Datavyu, TextGrid, WebVTT and SRT files, or any CSV, TSV or XLSX table of events or of trials by cues.",
};

export function ImportFiles(): ReactNode {
  const { study, coder } = useSession();
  const [dropped, setDropped] = useState<DroppedFile[] | null>(null);
  const [outcome, setOutcome] = useState<string | null>(null);
  if (coder.role !== "lead") {
    return (
      <EmptyState title="Importing is for leads">
        Other tools' files add labels in anyone's name. Ask a lead of this study.
      </EmptyState>
    );
  }
  const close = (imported: string | null): void => {
    setDropped(null);
    setOutcome(imported);
  };
  if (dropped)
    return (
      <Loading>
        <ImportReview dropped={dropped} onClose={close} />
      </Loading>
    );
  return (
    <Card
      title="Import from other tools"
      description="You see what the files hold, and what it would become, before anything is stored."
    >
      {outcome && <Notice tone="success">Imported {outcome}.</Notice>}
      <DropZone
        label="Drop files or a folder here"
        hint={FORMATS[study.kind]}
        takes="folders"
        onFiles={(files) => setDropped(files.map(({ file, path }) => ({ file, path })))}
      />
    </Card>
  );
}

function ImportReview({
  dropped,
  onClose,
}: {
  dropped: DroppedFile[];
  onClose: (imported: string | null) => void;
}): ReactNode {
  const { study, coder } = useSession();
  const [answers, setAnswers] = useState<ReadonlyMap<string, string>>(new Map());
  const [share, setShare] = useState(0);
  const isKeyless = lacksKey(useKeyring());
  const request = { study, dropped, answers };
  const query = useQuery({
    queryKey: ["import", useId(), [...answers], isKeyless],
    queryFn: ({ signal }) => inWorker((api) => api.preview(request, proxy(setShare)), signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const preview = query.data;
  const storing = useTask(async ({ signal, onProgress }, adds: string) => {
    await inWorker((api) => api.store(request, coder.id, proxy(onProgress)), signal);
    onClose(adds);
  });
  const title = dropped.length === 1 ? (dropped[0]?.path ?? "") : counted(dropped.length, "file");
  const adds = new Intl.ListFormat("en-GB").format(
    preview?.adds.map(({ count, what }) => counted(count, what)) ?? [],
  );
  const isReady = preview && !query.isFetching && preview.undecided === 0 && preview.changeCount > 0;
  const isOnlyBundles = preview?.bundles.length === dropped.length;
  const leftOut = preview && preview.problems.length + preview.failures.length > 0;

  return (
    <>
      <Card
        title={title}
        description={
          preview?.formats.length
            ? `${preview.formats.join(", ")}: ${counted(preview.codeCount, "code")} read.`
            : undefined
        }
      >
        <ErrorNotice error={query.error} />
        {query.error?.name === MISSING_KEY && <KeyActions />}
        {preview?.bundles.map((bundle, index) => (
          <BundleOffer key={index} bundle={bundle} />
        ))}
        {preview && <ImportSample sample={preview.sample} />}
        {preview && <ImportRemarks preview={preview} />}
      </Card>
      {preview && preview.asked.length > 0 && (
        <ImportChoiceFields
          asked={preview.asked}
          answers={answers}
          isDisabled={storing.isRunning}
          onAnswer={(key, answer) => setAnswers(new Map(answers).set(key, answer))}
        />
      )}
      {isOnlyBundles ? (
        <Row>
          <Button onPress={() => onClose(null)}>Back</Button>
        </Row>
      ) : (
        <Card title="What will be stored">
          {query.isFetching ? (
            <Progress label="Reading" share={share < 0.6 ? share : null} />
          ) : (
            preview && <p>{summary(preview, adds)}</p>
          )}
          <TaskStatus task={storing} label="Importing" />
          {!storing.isRunning && (
            <Row justify="end" gap={2}>
              <Button onPress={() => onClose(null)}>Cancel</Button>
              <Button variant="primary" isDisabled={!isReady} onPress={() => storing.start(adds)}>
                {leftOut ? "Import without the unusable parts" : "Import"}
              </Button>
            </Row>
          )}
        </Card>
      )}
    </>
  );
}

function BundleOffer({ bundle }: { bundle: File }): ReactNode {
  const task = useBundleImport();
  return (
    <>
      <Row>
        <p>“{bundle.name}” is a Cuebook bundle.</p>
        <Button variant="primary" onPress={() => task.start(bundle)}>
          Merge this bundle
        </Button>
      </Row>
      {task.status}
    </>
  );
}

function summary({ undecided, alreadyHere }: ImportPreview, adds: string): string {
  if (undecided > 0)
    return `${counted(undecided, "question above needs", "questions above need")} your answer first.`;
  const here =
    alreadyHere > 0 ? ` The study already holds ${counted(alreadyHere, "record")} of these files.` : "";
  return `${adds ? `This adds ${adds}, all or nothing.` : "There is nothing to add."}${here}`;
}

function inWorker<Result>(
  task: (api: Remote<ImportWorker>) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  return runInWorker(
    new Worker(new URL("./import.worker.ts", import.meta.url), { type: "module" }),
    task,
    signal,
  );
}
