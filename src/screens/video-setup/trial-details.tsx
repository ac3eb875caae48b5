import { useSuspenseQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { studyQuery } from "../../store/queries";
import { readBodies } from "../../store/reads";
import { bodies } from "../../study/record-kind";
import { clipNameKind } from "../../study/records/clip";
import { codebookKind } from "../../study/records/codebook";
import { coderKind } from "../../study/records/coder";
import { amendmentKind, type Label, labelKind } from "../../study/records/label";
import { participantKind } from "../../study/records/participant";
import type { Footage, Trial } from "../../study/records/trial";
import { codebookFor } from "../../study/video/two-pass";
import { Row } from "../../ui/layout";
import { Table } from "../../ui/table";
import { timecode } from "../../ui/wording";
import { useRecord, useRecords, useSession } from "../common/session";
import { HistoryButton } from "../common/video/trial-history";
import { DetailList } from "./detail-list";

interface LabelRow {
  name: string;
  label: Label;
  isAmendment: boolean;
}

/** All that blinding hides of a trial. Draw it only inside a `LookGate`. */
export function TrialDetails({ trial, footage }: { trial: Trial; footage: Footage }): ReactNode {
  const study = useSession().study.id;
  const fileName = useRecord(clipNameKind, footage.clip)?.body.fileName;
  const participant = useRecord(participantKind, trial.participant)?.body;
  const codebooks = bodies(useRecords(codebookKind));
  const rows = useSuspenseQuery(
    studyQuery(study, ["trial-labels", trial.id], [labelKind, amendmentKind], () =>
      readLabels(study, trial.id),
    ),
  ).data;
  const cues = (label: Label): string =>
    codebookFor(label, codebooks)
      .cues.flatMap(({ id, name }) => (label.marks[id] === "present" ? name : []))
      .join(", ") || "None";
  return (
    <>
      <DetailList
        details={[
          ["File", fileName ?? "Its name is not on this device"],
          ["In the file", `${timecode(footage.startMs)} to ${timecode(footage.endMs)}`],
          ["Feedback at", trial.feedbackMs === null ? "Not known" : timecode(trial.feedbackMs)],
          ...Object.entries({ ...participant?.attributes, ...trial.attributes }),
        ]}
      />
      {rows.length > 0 && (
        <Table
          label="Labels"
          rows={rows}
          columns={[
            { header: "Coder", cell: ({ name }) => name },
            {
              header: "Pass",
              cell: ({ label, isAmendment }) => (isAmendment ? `${label.pass}, amended` : label.pass),
            },
            { header: "Cues present", cell: ({ label }) => cues(label) },
            {
              header: "Label",
              cell: ({ label }) =>
                codebookFor(label, codebooks).label.levels.find(({ id }) => id === label.level)?.name,
            },
          ]}
        />
      )}
      <Row>
        <HistoryButton trial={trial} />
      </Row>
    </>
  );
}

async function readLabels(study: string, trial: string): Promise<LabelRow[]> {
  const coders = (await readBodies(study, coderKind)).sort((a, b) => a.name.localeCompare(b.name));
  const reads = coders.flatMap(({ id, name }) =>
    [labelKind, amendmentKind].map(async (kind) =>
      (await readBodies(study, kind, id, trial)).map((label) => ({
        name,
        label,
        isAmendment: kind === amendmentKind,
      })),
    ),
  );
  return (await Promise.all(reads)).flat().filter(({ label }) => label.stage === "finished");
}
