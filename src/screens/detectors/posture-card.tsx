import { sum } from "d3-array";
import { type ReactNode, useState } from "react";
import { DropZone } from "../../ui/drop-zone";
import { FileButton } from "../../ui/file-button";
import { Card } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { counted, dateAndTime } from "../../ui/wording";
import { useInputsTask } from "./detector-tasks";
import type { Overview } from "./overview";
import { PostureDialog, type PostureFiles } from "./posture-dialog";
import { RemoveButton } from "./remove-button";

export function PostureCard({
  recordings,
  streamless,
}: Pick<Overview, "recordings" | "streamless">): ReactNode {
  const [chosen, setChosen] = useState<PostureFiles | null>(null);
  const opening = useInputsTask(async (api, { by }, files: File[]) =>
    setChosen({ files, ...(await api.previewPosture(by.study, files)) }),
  );
  const students = new Set(recordings.map(({ participant }) => participant)).size;
  const unused = recordings.filter(({ observations }) => observations === 0).length;
  return (
    <Card
      title="Posture"
      description="Optional. A file for each student and lesson. A backup keeps the features; the streams stay on this device."
      actions={
        recordings.length > 0 && (
          <FileButton choose="files" onFiles={opening.start}>
            Add posture files
          </FileButton>
        )
      }
    >
      {recordings.length === 0 ? (
        <DropZone
          label="Drop posture files here"
          hint="Kinect v2 recordings, or any table with a time and x, y and z columns for each joint."
          takes="files"
          onFiles={(picked) => opening.start(picked.map(({ file }) => file))}
        />
      ) : (
        <details>
          <summary>
            {counted(recordings.length, "recording")} of {counted(students, "student")}, covering{" "}
            {counted(
              sum(recordings, ({ observations }) => observations),
              "observation",
            )}
          </summary>
          <Table
            stacks
            label="Posture recordings"
            rows={recordings}
            rowKey={({ participant, anchorMs }) => `${participant}/${anchorMs}`}
            columns={[
              { header: "Student", cell: ({ code }) => code },
              { header: "First frame", cell: ({ anchorMs }) => dateAndTime(anchorMs) },
              {
                header: "Minutes",
                cell: ({ durationMs }) => (durationMs / 60_000).toFixed(1),
                alignEnd: true,
              },
              { header: "Observations", cell: ({ observations }) => observations, alignEnd: true },
              {
                header: "Actions",
                alignEnd: true,
                cell: ({ code, participant, anchorMs }) => (
                  <RemoveButton
                    name={`the posture of ${code} from ${dateAndTime(anchorMs)}`}
                    what="posture"
                    recordKey={[participant, anchorMs]}
                  />
                ),
              },
            ]}
          />
        </details>
      )}
      {unused > 0 && (
        <Notice>
          No observation falls within {counted(unused, "recording")}. If one should, check the time of the
          first frame.
        </Notice>
      )}
      {streamless > 0 && (
        <Notice tone="warning">
          The observations or the lag have changed for {counted(streamless, "recording")} whose streams are
          not on this device. Those observations have no posture features until you import the files again.
        </Notice>
      )}
      <TaskStatus task={opening} label="Opening the files" />
      <Loading>{chosen && <PostureDialog chosen={chosen} onClose={() => setChosen(null)} />}</Loading>
    </Card>
  );
}
