import { proxy } from "comlink";
import { type ReactNode, useState } from "react";
import { download } from "../../device/downloads";
import { Button } from "../../ui/button";
import { Select } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Card, Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { Table } from "../../ui/table";
import { counted, dateAndTime, percent } from "../../ui/wording";
import { exportName } from "../common/exchange/export-name";
import { useSession } from "../common/session";
import { useInputsTask } from "./detector-tasks";
import type { InputsWorker } from "./inputs.worker";
import type { Overview } from "./overview";
import type { Predictions } from "./predictions";
import { RemoveButton } from "./remove-button";

type Listed = Awaited<ReturnType<InputsWorker["detectors"]>>[number];

export function DetectorCard({
  detector,
  sources,
}: {
  detector: Listed;
  sources: Overview["sources"];
}): ReactNode {
  const { study } = useSession();
  const [source, setSource] = useState("");
  const applying = useInputsTask((api, { onProgress }, data: File | string | null) =>
    api.predict(study, detector.id, data, proxy(onProgress)),
  );
  const exporting = useInputsTask(async (api) =>
    download(
      new File([await api.exportDetector(study.id, detector.id)], exportName(study, "detector", "json")),
    ),
  );
  const options = [
    { value: "", label: "Every log and posture stream" },
    ...sources.map(({ id, firstMs }) => ({ value: id, label: `The log from ${dateAndTime(firstMs)}` })),
  ];
  return (
    <Card
      title={detector.name}
      description={
        `Detects ${detector.states.join(", ")}. ` +
        `Trained on ${counted(detector.rows, detector.simulated ? "simulated observation" : "observation")}.`
      }
      actions={
        <>
          <RemoveButton name={detector.name} what="detector" recordKey={[detector.id]} />
          <Button onPress={() => exporting.start()}>Export detector</Button>
        </>
      }
    >
      {detector.lostConsent > 0 && (
        <Notice tone="warning">
          It was trained on {counted(detector.lostConsent, "student")} whose consent has since been withdrawn.
          Fit it again.
        </Notice>
      )}
      <Row align="end" gap={2}>
        {detector.window && (
          <>
            <Select label="Apply to" options={options} value={source} onChange={setSource} />
            <Button onPress={() => applying.start(source || null)}>Apply</Button>
          </>
        )}
        <FileButton onFiles={([file]) => applying.start(file)}>Apply to a feature table</FileButton>
      </Row>
      {detector.window && (
        <Muted>To use it on a new log, import that log under Inputs first. It needs no observations.</Muted>
      )}
      <TaskStatus task={exporting} label="Writing the detector" />
      <TaskStatus task={applying} label="Applying the detector" />
      {applying.result && <PredictionSummary states={detector.states} predictions={applying.result} />}
    </Card>
  );
}

function PredictionSummary({
  states,
  predictions: { csv, rows, shares, lacking },
}: {
  states: string[];
  predictions: Predictions;
}): ReactNode {
  const { study } = useSession();
  return (
    <>
      {lacking.map((gap) => (
        <Notice key={gap.modality} tone="warning">
          {counted(gap.rows, "row")} had no {gap.modality} features. The training means stood in, so those
          scores are weaker.
        </Notice>
      ))}
      <Table
        label="Detected states"
        rows={states}
        columns={[
          { header: "State", cell: (state) => state },
          { header: "Rows that score 0.5 or more", cell: (_, at) => percent(shares[at]!), alignEnd: true },
        ]}
      />
      <Row justify="space-between">
        <Muted>
          Scores are balanced as if each state were as common as its absence, so these shares are not
          prevalences.
        </Muted>
        <Button
          variant="primary"
          onPress={() => download(new File([csv], exportName(study, "predictions", "csv")))}
        >
          Export {counted(rows, "prediction")}
        </Button>
      </Row>
    </>
  );
}
