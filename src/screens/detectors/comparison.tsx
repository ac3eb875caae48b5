import { type ReactNode, useState } from "react";
import type { ComparisonOptions } from "../../learn/detectors/comparison";
import { DEFAULT_SEED } from "../../learn/detectors/examples";
import { MODEL_NAMES, type ModelName, MODELS, NO_SEQUENCES } from "../../learn/detectors/models";
import type { Report } from "../../learn/detectors/report";
import { detectorComparisonKind } from "../../study/records/detector";
import { Button, LinkButton } from "../../ui/button";
import { Checkbox, FieldGroup } from "../../ui/fields";
import { Card, Columns, Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import type { Task } from "../../ui/task";
import { useRecord } from "../common/session";
import { NoTable } from "./no-table";
import type { Overview } from "./overview";
import { Results } from "./results";

interface ComparisonProps {
  table: Overview["table"];
  comparing: Task<[ComparisonOptions], void>;
}

export function Comparison({ table, comparing }: ComparisonProps): ReactNode {
  const last = useRecord(detectorComparisonKind)?.body;
  if (table.rows === 0) return <NoTable />;
  return (
    <>
      <ComparisonForm table={table} comparing={comparing} />
      {last && last.fingerprint !== table.fingerprint && (
        <Notice tone="warning">
          The feature table has changed since these results. Compare again to bring them up to date.
        </Notice>
      )}
      {last && <Results report={last.report as Report} />}
      {last && (
        <Row justify="end">
          <LinkButton variant="primary" to="." search={{ section: "detectors" }}>
            Next: fit a detector
          </LinkButton>
        </Row>
      )}
    </>
  );
}

function ComparisonForm({ table, comparing }: ComparisonProps): ReactNode {
  const [ticked, setTicked] = useState<readonly ModelName[]>(["recommended", "elastic-net", "forest"]);
  const [wantsPrior, setWantsPrior] = useState(false);
  const [splitsModalities, setSplitsModalities] = useState(true);
  const available = MODEL_NAMES.filter((name) => table.hasSequences || !MODELS[name].isMultiTask);
  const models = available.filter((name) => ticked.includes(name));
  const usesPriorStates = wantsPrior && table.hasSequences;
  const boxes = (isMultiTask: boolean): ReactNode =>
    MODEL_NAMES.filter((name) => MODELS[name].isMultiTask === isMultiTask).map((name) => (
      <Checkbox
        key={name}
        label={MODELS[name].title}
        hint={
          name === "recommended"
            ? "The mean of the three best of four learners, on every feature."
            : undefined
        }
        disabled={!available.includes(name)}
        value={models.includes(name)}
        onChange={(isOn) => setTicked(isOn ? [...ticked, name] : ticked.filter((each) => each !== name))}
      />
    ));
  return (
    <Card
      title="Compare models"
      description={
        "Each model is tested on students that it never saw: " +
        "nested cross-validation by student, with ten outer and three inner folds."
      }
    >
      <Columns minWidth={260}>
        <FieldGroup label="Single-task">{boxes(false)}</FieldGroup>
        <FieldGroup label="Multi-task: also learn the next state">{boxes(true)}</FieldGroup>
        <FieldGroup label="Inputs">
          {table.modalities.length > 1 && (
            <Checkbox
              label="Also try each modality alone"
              hint="With the first of the ticked models."
              value={splitsModalities}
              onChange={setSplitsModalities}
            />
          )}
          <Checkbox
            label="Add the prior state"
            hint="The student's previous code. A live detector cannot have it."
            disabled={!table.hasSequences}
            value={usesPriorStates}
            onChange={setWantsPrior}
          />
        </FieldGroup>
      </Columns>
      {!table.hasSequences && <Muted>{NO_SEQUENCES}</Muted>}
      <TaskStatus task={comparing} label="Training and testing" />
      {!comparing.isRunning && (
        <Row justify="end" gap={2}>
          <Button onPress={() => setTicked(available)}>Tick all</Button>
          <Button
            variant="primary"
            isDisabled={models.length === 0}
            onPress={() => comparing.start({ models, usesPriorStates, splitsModalities, seed: DEFAULT_SEED })}
          >
            Compare
          </Button>
        </Row>
      )}
    </Card>
  );
}
