import { group } from "d3-array";
import { type ReactNode, useState } from "react";
import { timeReader } from "../../formats/numbers";
import type { Backend } from "../../learn/backend";
import type { Model } from "../../study/records/model";
import { Button } from "../../ui/button";
import { RadioGroup, Select, TextField } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Card, Columns, Muted, Row } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { type TaskControls, useTask } from "../../ui/task";
import type { MeasurableTrial } from "../common/feature-cache";
import { LookGate } from "../common/look-gate";
import { useCommit, useSession } from "../common/session";
import { useBackendChoice } from "./backend-choice";
import { type ModelRun, runModel, type Subject } from "./model-run";
import { PredictionView } from "./prediction-view";

interface Props {
  model: Model;
  /** Only those that the coder may know of. */
  trials: MeasurableTrial[];
}

const SOURCES = [
  { value: "trial", label: "A trial of this study" },
  { value: "file", label: "A video file", hint: "It is not added to the study." },
] as const;

export function RunCard(props: Props): ReactNode {
  const [source, setSource] = useState<Subject["kind"]>("trial");
  const { backend, field } = useBackendChoice();
  return (
    <Card
      title="Run it on a clip"
      description="How likely each cue is, and the label that follows from the cues."
    >
      <Columns>
        <RadioGroup label="Clip" value={source} onChange={setSource} options={SOURCES} />
        {field}
      </Columns>
      {source === "trial" ? (
        <OnTrial {...props} backend={backend} />
      ) : (
        <OnFile {...props} backend={backend} />
      )}
    </Card>
  );
}

function OnTrial({ model, trials, backend }: Props & { backend: Backend }): ReactNode {
  const [chosenId, setChosenId] = useState("");
  const chosen = trials.find(({ trial }) => trial.id === chosenId) ?? trials[0];
  if (!chosen) return <Muted>A trial is listed here once you have finished both of its passes.</Muted>;
  const theirs = (participant: string): MeasurableTrial[] =>
    trials.filter(({ trial }) => trial.participant === participant);
  const { id, participant } = chosen.trial;
  return (
    <>
      <Columns>
        <Select
          label="Child"
          value={participant}
          options={childOptions(trials)}
          onChange={(child) => setChosenId(theirs(child)[0]?.trial.id ?? "")}
        />
        <Select
          label="Trial"
          value={id}
          options={theirs(participant).map(({ trial }) => ({ value: trial.id, label: trial.name }))}
          onChange={setChosenId}
        />
      </Columns>
      <LookGate key={id} trials={[chosen.trial]}>
        <TrialRun model={model} backend={backend} subject={{ kind: "trial", trial: id, participant }} />
      </LookGate>
    </>
  );
}

function TrialRun({
  model,
  backend,
  subject,
}: {
  model: Model;
  backend: Backend;
  subject: Subject;
}): ReactNode {
  const task = useTask(useRunner(model, backend));
  return (
    <>
      <Row>
        <Button variant="primary" isDisabled={task.isRunning} onPress={() => task.start(subject)}>
          Run model
        </Button>
      </Row>
      <TaskStatus task={task} label="Running the model" />
      {task.result && <PredictionView model={model} run={task.result} participant={subject.participant} />}
    </>
  );
}

function OnFile({ model, trials, backend }: Props & { backend: Backend }): ReactNode {
  const [child, setChild] = useState("");
  const [feedback, setFeedback] = useState("");
  const runOn = useRunner(model, backend);
  const task = useTask(async (controls, file: File) => {
    const feedbackMs = timeReader([], "s")(feedback.trim());
    const participant = child || null;
    return {
      run: await runOn(controls, { kind: "file", file, feedbackMs, participant }),
      participant,
      fileName: file.name,
    };
  });
  return (
    <>
      <Columns>
        <Select
          label="Child in the video"
          hint="Their other clips give their resting face."
          value={child}
          options={[{ value: "", label: "Someone else" }, ...childOptions(trials)]}
          onChange={setChild}
        />
        <TextField
          label="Feedback time (s)"
          hint="The model stops there. Leave it empty if the video has none."
          inputMode="decimal"
          value={feedback}
          onChange={setFeedback}
        />
      </Columns>
      <Row>
        <FileButton variant="primary" isDisabled={task.isRunning} onFiles={([file]) => task.start(file)}>
          Choose a video
        </FileButton>
      </Row>
      <TaskStatus task={task} label="Running the model" />
      {task.result && <PredictionView model={model} {...task.result} />}
    </>
  );
}

function useRunner(
  model: Model,
  backend: Backend,
): (controls: TaskControls, subject: Subject) => Promise<ModelRun> {
  const { study } = useSession();
  const commit = useCommit();
  return (controls, subject) => runModel(model, subject, { ...controls, study: study.id, commit, backend });
}

function childOptions(trials: MeasurableTrial[]): { value: string; label: string }[] {
  return [...group(trials, ({ trial }) => trial.participant)].map(([value, [first]]) => ({
    value,
    label: first!.code,
  }));
}
