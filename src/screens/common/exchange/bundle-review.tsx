import { useQuery } from "@tanstack/react-query";
import { proxy } from "comlink";
import { sum } from "d3-array";
import { type ReactNode, useId, useState } from "react";
import { Button } from "../../../ui/button";
import { Dialog } from "../../../ui/dialog";
import { TextField } from "../../../ui/fields";
import { Form } from "../../../ui/form";
import { Muted, Row } from "../../../ui/layout";
import { Notice } from "../../../ui/notice";
import { Progress, TaskStatus } from "../../../ui/progress";
import { Table } from "../../../ui/table";
import { useTask } from "../../../ui/task";
import { capitalised, counted } from "../../../ui/wording";
import type { BundlePreview } from "./bundle-unpacking";
import { inBundleWorker } from "./bundles";
import type { Outcome } from "./import-bundle";

interface ReviewProps {
  file: File;
  onClose: (outcome: Outcome | null) => void;
}

/** Asks for a bundle's passphrase, shows what is new in it, and merges it when told to. */
export function BundleReview({ file, onClose }: ReviewProps): ReactNode {
  const [bundle, setBundle] = useState<Blob>(file);
  const [share, setShare] = useState<number | null>(null);
  const { data: preview, error } = useQuery({
    queryKey: ["bundle", useId(), bundle === file],
    queryFn: ({ signal }) => inBundleWorker((api) => api.preview(bundle, proxy(setShare)), { signal }),
    gcTime: 0,
  });
  const merging = useTask(async (controls, title: string) => {
    onClose({
      ...(await inBundleWorker((api) => api.unpack(bundle, proxy(controls.onProgress)), controls)),
      title,
    });
  });
  const failure = error ?? merging.error;
  const close = (): void => onClose(null);
  const hasNews = preview && preview.added + preview.names + preview.videos > 0;

  return (
    <Dialog title="Import a bundle" onClose={close}>
      {failure && (
        <Notice tone="error">
          Nothing was imported from “{file.name}”. {failure.message}
        </Notice>
      )}
      {preview === undefined && !error && <Progress label="Reading the bundle" share={share} />}
      {preview === null && <Unlock file={file} onUnlock={setBundle} onCancel={close} />}
      {preview && <News preview={preview} />}
      {merging.isRunning && <TaskStatus task={merging} label="Importing the bundle" />}
      {hasNews && !merging.isRunning && (
        <Row justify="end" gap={2}>
          <Button onPress={close}>Cancel</Button>
          <Button variant="primary" autoFocus onPress={() => merging.start(preview.title)}>
            Import it
          </Button>
        </Row>
      )}
    </Dialog>
  );
}

function Unlock({
  file,
  onUnlock,
  onCancel,
}: {
  file: File;
  onUnlock: (plain: Blob) => void;
  onCancel: () => void;
}): ReactNode {
  const [passphrase, setPassphrase] = useState("");
  const unlocking = useTask(async (controls) =>
    onUnlock(await inBundleWorker((api) => api.decrypt(file, passphrase), controls)),
  );
  return (
    <Form
      action="Open"
      onSubmit={() => unlocking.start()}
      onCancel={onCancel}
      isDisabled={!passphrase || unlocking.isRunning}
    >
      <TextField
        label="Passphrase"
        hint="This bundle holds names or videos."
        type="password"
        autoFocus
        value={passphrase}
        onChange={setPassphrase}
      />
      <TaskStatus task={unlocking} label="Decrypting" />
    </Form>
  );
}

function News({ preview }: { preview: BundlePreview }): ReactNode {
  const { title, isNewStudy, kinds, added, names, videos, newConflicts, withdrawals, blocked } = preview;
  const rows = [
    ...[...kinds].map(([kind, counts]) => ({
      what: capitalised(kind.replaceAll("-", " ")),
      ...counts,
    })),
    { what: "Name, file name or study key", added: names, changed: 0 },
    { what: "Video", added: videos, changed: 0 },
  ].filter((row) => row.added + row.changed > 0);
  const number = (count: number): string => count.toLocaleString("en");
  const earlier = added - sum(kinds.values(), (counts) => counts.added + counts.changed);
  return (
    <>
      {added + names + videos === 0 ? (
        <Notice tone="success">“{title}” already had everything in this bundle.</Notice>
      ) : (
        <p>
          {isNewStudy
            ? `“${title}” is new on this device.`
            : `This merges into “${title}”. Every earlier value stays in its history.`}
        </p>
      )}
      {rows.length > 0 && (
        <Table
          label="What is new"
          rows={rows.toSorted((a, b) => b.added + b.changed - a.added - a.changed)}
          columns={[
            { header: "Kind of record", cell: (row) => row.what },
            { header: "New", cell: (row) => number(row.added), alignEnd: true },
            { header: "Changed", cell: (row) => number(row.changed), alignEnd: true },
          ]}
        />
      )}
      {earlier > 0 && <Muted>It also brings {counted(earlier, "record")} of their history.</Muted>}
      {newConflicts > 0 && (
        <Notice tone="warning">
          It brings {counted(newConflicts, "conflict")}, for you to settle afterwards.
        </Notice>
      )}
      {withdrawals.length > 0 && !isNewStudy && (
        <Notice tone="warning">
          It withdraws {counted(withdrawals.length, "participant")}, who will be hidden here at once.
        </Notice>
      )}
      {blocked > 0 && <Muted>{counted(blocked, "record")} of withdrawn participants will be left out.</Muted>}
    </>
  );
}
