import { type ReactNode, useState } from "react";
import type { RunResult, TrainingRun } from "../../study/records/training-run";
import { Select } from "../../ui/fields";
import { Card, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { describeRun, nameOf } from "../common/video/training-runs";
import { ComparisonTables } from "./comparison-tables";
import { HeldOut, TrainingFit } from "./result-details";
import { SaveModel } from "./save-model";

/** One model of the run in detail, and all of them side by side. */
export function Results({ run }: { run: TrainingRun }): ReactNode {
  const models = run.results.slice(1).filter(({ outcomes }) => outcomes.length > 0);
  const [chosen, setChosen] = useState("");
  const result = models.find((each) => nameOf(each) === chosen) ?? mainResult(run);
  const tables = <ComparisonTables run={run} />;
  return (
    <>
      {models.length > 1 && (
        <>
          {tables}
          <Row>
            <Select
              label="In detail"
              value={nameOf(result)}
              onChange={setChosen}
              options={models.map((each) => ({ value: nameOf(each), label: nameOf(each) }))}
            />
          </Row>
        </>
      )}
      <HeldOut run={run} result={result} />
      {!result.modality && (
        <Loading>
          <SaveModel key={result.architecture} run={run.id} architecture={result.architecture} />
        </Loading>
      )}
      <TrainingFit run={run} result={result} />
      {models.length <= 1 && tables}
      <Card title="For your methods section">
        <p>{describeRun(run)}</p>
      </Card>
    </>
  );
}

/** The ensemble, where the run has one. */
export function mainResult({ results }: TrainingRun): RunResult {
  return results.findLast(({ modality, outcomes }) => !modality && outcomes.length > 0)!;
}
