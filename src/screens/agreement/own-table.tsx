import { type ReactNode, useState } from "react";
import { DEFAULT_TIMING } from "../../stats/timed-agreement";
import { randomId } from "../../study/ids";
import { agreementSettingsKind, DEFAULT_AGREEMENT_SETTINGS } from "../../study/records/agreement-settings";
import { DropZone } from "../../ui/drop-zone";
import { Card, EmptyState } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { useRecord } from "../common/session";
import { CoderChoice } from "./report-choices";
import { ReportTask } from "./report-task";
import { ReportView } from "./report-view";
import { EventOptions, RatingsOptions } from "./table-options";
import type { TableChoices, TableResult } from "./table-report";

const LAYOUTS =
  "Ratings: a unit's id, then a column for each coder; or the columns unit, coder and rating. " +
  "Timed events: the columns recording, coder, code, onset and offset.";

/** The report for ratings or timed events from elsewhere. Nothing of them is stored. */
export function OwnTable(): ReactNode {
  const [picked, setPicked] = useState<{ id: string; file: File } | null>(null);
  return (
    <>
      <Card
        title="Check a table from elsewhere"
        description="It is read on this device, and nothing of it enters the study."
      >
        <DropZone
          label="Drop a CSV, TSV or Excel file here"
          hint={LAYOUTS}
          takes="file"
          onFiles={([{ file }]) => setPicked({ id: randomId(), file })}
        />
      </Card>
      {picked && <FileReport key={picked.id} file={picked.file} />}
    </>
  );
}

function FileReport({ file }: { file: File }): ReactNode {
  const { criterion } = useRecord(agreementSettingsKind)?.body ?? DEFAULT_AGREEMENT_SETTINGS;
  const [choices, setChoices] = useState<TableChoices>({ timing: DEFAULT_TIMING, without: [] });

  function show(result: TableResult): ReactNode {
    const Options = result.kind === "events" ? EventOptions : RatingsOptions;
    const { report, notes = [] } = "report" in result ? result : {};
    const compared = new Set(report?.variables.flatMap(({ coders }) => coders)).size;
    return (
      <>
        <Card
          title={file.name}
          description={result.kind === "events" ? "Read as timed events." : "Read as ratings."}
        >
          {"problem" in result && <Notice tone="error">{result.problem}</Notice>}
          {notes.length > 0 && (
            <Notice>
              {notes.map((note, index) => (
                <p key={index}>{note}</p>
              ))}
            </Notice>
          )}
          <CoderChoice
            coders={report?.coders.map((name) => ({ id: name, name })) ?? []}
            without={choices.without}
            onChange={(without) => setChoices({ ...choices, without })}
          />
          <Options choices={choices} onChange={setChoices} />
        </Card>
        {report &&
          (report.variables.some(({ n }) => n > 0) ? (
            <ReportView
              report={report}
              study={null}
              criterion={criterion}
              summary={`${counted(compared, "coder")} in ${file.name}.`}
            />
          ) : (
            <EmptyState title="Nothing to compare">
              No unit was coded by two of these coders. Choose more coders, or check that they use the same
              ids.
            </EmptyState>
          ))}
      </>
    );
  }
  return (
    <ReportTask
      choices={choices}
      label="Computing the table's agreement"
      compute={(worker, onProgress) => worker.tableReport(file, choices, onProgress)}
    >
      {show}
    </ReportTask>
  );
}
