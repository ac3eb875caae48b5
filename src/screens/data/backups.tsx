import { useQuery } from "@tanstack/react-query";
import { FolderSync, LockKeyhole } from "lucide-react";
import { type ReactNode, useState } from "react";
import { canChooseFolder, chooseFolder } from "../../device/backup-folder";
import { studyQuery } from "../../store/queries";
import { readPrivateChanges } from "../../store/reads";
import { randomId } from "../../study/ids";
import { backupFolderKind, backupKind } from "../../study/records/backup";
import { clipNameKind } from "../../study/records/clip";
import { identityKind } from "../../study/records/identity";
import { heldKeyKind } from "../../study/records/study-key";
import { Button } from "../../ui/button";
import { Card, Columns, Muted, Row, Stack } from "../../ui/layout";
import { Badge, ErrorNotice, Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted, dateAndTime } from "../../ui/wording";
import { BackupButton } from "../common/exchange/backup-button";
import { useUnsavedRecordings } from "../common/exchange/backup-state";
import { BundleExtrasDialog } from "../common/exchange/bundle-extras";
import type { Extras } from "../common/exchange/bundle-packing";
import { backUp } from "../common/exchange/bundles";
import { ImportBundleButton } from "../common/exchange/import-bundle";
import { useOnlyHere } from "../common/exchange/only-here";
import { useCommit, useRecord, useSession } from "../common/session";
import { StudyKeyCard } from "../common/study-key";
import { Conflicts } from "./conflicts";
import { StorageCard } from "./storage-card";

export function Backups(): ReactNode {
  return (
    <>
      <Conflicts />
      <Columns minWidth={420}>
        <Card
          title="Back up or hand in"
          description="A bundle holds the whole study with its history, for your team. Names and videos go in only behind a passphrase."
        >
          <OnlyHere />
          <BackupButton variant="primary">Export bundle</BackupButton>
          <FullBackup />
        </Card>
        <Stack gap={5}>
          <Card
            title="Merge"
            description={
              "Bring in another device's or coder's work. You see what is new first. " +
              "Bundles merge in any order, any number of times."
            }
          >
            <ImportBundleButton />
          </Card>
          <FolderCard />
        </Stack>
      </Columns>
      <Columns minWidth={420}>
        <StudyKeyCard />
        <StorageCard />
      </Columns>
    </>
  );
}

function OnlyHere(): ReactNode {
  const { study } = useSession();
  const backup = useRecord(backupKind)?.body;
  const { count: changes, isSynced } = useOnlyHere();
  const sinceMs = backup?.namesAtMs ?? 0;
  const names = useQuery(
    studyQuery(
      study.id,
      ["names since", sinceMs],
      [identityKind, clipNameKind],
      async () =>
        (await readPrivateChanges(study.id, sinceMs)).filter(({ kind }) => kind !== heldKeyKind.name).length,
    ),
  ).data;
  const recordings = useUnsavedRecordings().length;
  const rows = [
    { what: "Records", atMs: backup?.atMs, count: changes, unit: "change" },
    {
      what: study.kind === "video" ? "Names and file names" : "Names and logins",
      atMs: backup?.namesAtMs,
      count: names,
      unit: "name",
    },
    ...(recordings > 0
      ? [{ what: "Videos recorded here", atMs: null, count: recordings, unit: "recording" }]
      : []),
  ];
  return (
    <Table
      label="What is in no backup"
      rows={rows}
      columns={[
        { header: "What", cell: (row) => row.what },
        { header: "Last backed up", cell: (row) => (row.atMs ? dateAndTime(row.atMs) : "Never") },
        {
          header: isSynced ? "In no backup, and not on the server" : "In no backup",
          cell: ({ count, unit }) =>
            count !== undefined &&
            (count > 0 ? (
              <Badge tone="warning">{counted(count, unit)}</Badge>
            ) : (
              <Badge tone="success">Nothing</Badge>
            )),
        },
      ]}
    />
  );
}

function FullBackup(): ReactNode {
  const { study } = useSession();
  const [isAsking, setAsking] = useState(false);
  const task = useTask((controls, extras: Extras) => backUp(study, "full backup", controls, { extras }));
  const missing = task.result?.missingVideos ?? 0;
  return (
    <>
      <Row>
        <Button onPress={() => setAsking(true)} isDisabled={task.isRunning}>
          <LockKeyhole aria-hidden />{" "}
          {study.kind === "video" ? "Full backup, with names and videos" : "Full backup, with names"}
        </Button>
      </Row>
      <TaskStatus task={task} label="Encrypting the backup" />
      {task.result && (
        <Notice tone={missing > 0 ? "warning" : "success"}>
          Full backup exported.{" "}
          {missing > 0 && `It lacks ${counted(missing, "video")} that this device does not have.`}
        </Notice>
      )}
      {isAsking && (
        <BundleExtrasDialog
          title="Full backup"
          offers={{ names: true, videos: study.kind === "video" }}
          onExport={task.start}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function FolderCard(): ReactNode {
  const folder = useRecord(backupFolderKind)?.body;
  const backup = useRecord(backupKind)?.body;
  const commit = useCommit();
  const choosing = useTask(async () => {
    const handle = await chooseFolder();
    // With no backup on record, the first one starts at once.
    const restart = backup ? [backupKind.put({ ...backup, revisions: 0 })] : [];
    if (handle)
      await commit([
        backupFolderKind.put({ handle, tag: folder?.tag ?? `auto ${randomId().slice(0, 4)}` }),
        ...restart,
      ]);
  });
  const stopping = useTask(() => commit(folder ? [backupFolderKind.remove(folder)] : []));
  return (
    <Card
      title="Automatic backup"
      description={
        "Writes a bundle into a folder after every change, one file a day. " +
        "It holds no names or videos, and never runs during coding."
      }
    >
      {folder && <p>Backing up to “{folder.handle.name}”.</p>}
      {canChooseFolder() ? (
        <Row gap={2}>
          <Button onPress={() => choosing.start()}>
            <FolderSync aria-hidden /> {folder ? "Choose another folder" : "Choose a folder"}
          </Button>
          {folder && <Button onPress={() => stopping.start()}>Stop</Button>}
        </Row>
      ) : (
        <Muted>This browser cannot write into a folder. Chrome and Edge on a computer can.</Muted>
      )}
      <ErrorNotice error={choosing.error ?? stopping.error} />
    </Card>
  );
}
