import { proxy } from "comlink";
import { sum } from "d3-array";
import { type ReactNode, useState } from "react";
import { runOnPool } from "../../device/worker-pool";
import { instantReader } from "../../formats/instants";
import type { PosturePreview } from "../../formats/posture-table";
import { refreshed } from "../../store/query-client";
import { loginMatcher } from "../../study/classroom/login-matching";
import { Dialog } from "../../ui/dialog";
import { Select, TextField } from "../../ui/fields";
import { Muted, Stack } from "../../ui/layout";
import { Table } from "../../ui/table";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { inputsWorker, useAuthorship } from "./detector-tasks";
import { ImportActions } from "./import-actions";
import type { InputsWorker, PostureFile } from "./inputs.worker";
import { LayoutFields } from "./posture-layout";
import { useStudents } from "./students";
import styles from "./detectors.module.css";

export interface PostureFiles {
  files: File[];
  previews: PosturePreview[];
  timeZone: string;
}

export function PostureDialog({
  chosen: { files, previews, timeZone },
  onClose,
}: {
  chosen: PostureFiles;
  onClose: () => void;
}): ReactNode {
  const by = useAuthorship();
  const { participants, identities, options } = useStudents();
  const [layout, setLayout] = useState(previews[0]!.layout);
  const [rows, setRows] = useState(() => {
    const find = loginMatcher(participants, identities);
    return files.map((file, at) => {
      const stem = file.name.replace(/\.\w+$/, "");
      const found = [stem, ...stem.split(/[ _]+/)].map(find).find((each) => each && each.consent !== "none");
      const { anchorMs } = previews[at]!;
      return {
        file,
        participant: found?.id ?? "",
        anchor: anchorMs === null ? "" : new Date(anchorMs).toISOString(),
      };
    });
  });
  const edit = (at: number, change: Partial<(typeof rows)[number]>): void =>
    setRows(rows.with(at, { ...rows[at]!, ...change }));
  const importing = useTask(async ({ signal, onProgress }) => {
    const jobs = checked(rows, timeZone);
    const shares = new Map<PostureFile, number>();
    const progressOf = (job: PostureFile) => (share: number) =>
      onProgress(sum(shares.set(job, share).values()) / jobs.length);
    await runOnPool<InputsWorker, PostureFile, void>(
      inputsWorker,
      jobs,
      (api, job) => api.importPosture(by, job, layout, proxy(progressOf(job))),
      { signal },
    );
    await refreshed();
    onClose();
  });
  return (
    <Dialog title={`Import ${counted(files.length, "posture file")}`} onClose={onClose} wide>
      <Stack>
        <LayoutFields preview={previews[0]!} layout={layout} onChange={setLayout} />
        <Muted>
          Give the time of each file's first frame on the logging computer's clock. A time without a zone is
          read in {timeZone}.
        </Muted>
        <Table
          stacks
          label="Files"
          rows={rows}
          columns={[
            { header: "File", cell: ({ file }) => file.name },
            {
              header: "Student",
              cell: ({ file, participant }, at) => (
                <Select
                  className={styles.inCell}
                  label={`Student in ${file.name}`}
                  hideLabel
                  options={[{ value: "", label: "Choose" }, ...options]}
                  value={participant}
                  onChange={(id) => edit(at, { participant: id })}
                />
              ),
            },
            {
              header: "First frame",
              cell: ({ file, anchor }, at) => (
                <TextField
                  className={styles.inCell}
                  label={`First frame of ${file.name}`}
                  hideLabel
                  placeholder="2024-03-14 09:05:01"
                  value={anchor}
                  onChange={(text) => edit(at, { anchor: text })}
                />
              ),
            },
          ]}
        />
        <ImportActions task={importing} progress="Reading posture" onLeave={onClose} />
      </Stack>
    </Dialog>
  );
}

function checked(
  rows: readonly { file: File; participant: string; anchor: string }[],
  timeZone: string,
): PostureFile[] {
  const readInstant = instantReader(rows.map(({ anchor }) => anchor.trim()));
  const taken = new Set<string>();
  return rows.map(({ file, participant, anchor }) => {
    if (!participant || !anchor.trim())
      throw new Error(`Give the student and the first frame's time for ${file.name}.`);
    const anchorMs = readInstant(anchor.trim(), timeZone);
    if (taken.has(`${participant}/${anchorMs}`))
      throw new Error(`${file.name} has the same student and time as another file.`);
    taken.add(`${participant}/${anchorMs}`);
    return { file, participant, anchorMs };
  });
}
