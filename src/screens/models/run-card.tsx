import { group } from "d3-array";
import { type ReactNode, useState } from "react";
import { timeReader } from "../../formats/numbers";
import type { Backend } from "../../learn/backend";
import type { Model } from "../../study/records/model";
import { Button } from "../../ui/button";
import { RadioGroup, Select, TextField } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Card, Columns, Muted, Row, Stack } from "../../ui/layout";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { LookGate } from "../common/look-gate";
import { AllTrials } from "./all-trials";
import { useBackendChoice } from "./backend-choice";
import { runModel } from "./model-run";
import { PredictionView } from "./prediction-view";
import { useRunContext } from "./run-context";
import type { ListedTrial } from "./study-trials";

interface Props {
  model: Model;
  /** Only those that the coder may know of. */
  trials: ListedTrial[];
}

type RunProps = Props & { backend: Backend };

const SOURCES = [
  { value: "trial", label: "A trial of this study" },
  { value: "all", label: "Every trial" },
  { value: "file", label: "A video file", hint: "It is not added to the study." },
] as const;

export function RunCard({ model, trials }: Props): ReactNode {
  const [source, setSource] = useState<(typeof SOURCES)[number]["value"]>("trial");
  const [chosenId, setChosenId] = useState("");
  const { backend, field } = useBackendChoice();
  const props = { model, trials, backend };
  const chosen = trials.find(({ id }) => id === chosenId) ?? trials[0];
  const open = (trial: string): void => {
    setChosenId(trial);
    setSource("trial");
  };
  return (
    <Card
      title="Run it on a clip"
      description="How likely each cue is, and the label that follows from the cues."
    >
      <Columns>
        <RadioGroup label="Clip" value={source} onChange={setSource} options={SOURCES} />
        {field}
      </Columns>
      {source === "file" && <OnFile {...props} />}
      {source !== "file" && !chosen && (
        <Muted>A trial is listed here once you have finished both of its passes.</Muted>
      )}
      {source === "trial" && chosen && <OnTrial {...props} chosen={chosen} onChoose={setChosenId} />}
      {/* It stays mounted, so that its table is still there after one of its trials was opened. */}
      <div hidden={source !== "all" || !chosen}>
        <Stack>
          <LookGate trials={trials}>
            <AllTrials {...props} onOpen={open} />
          </LookGate>
        </Stack>
      </div>
    </Card>
  );
}

function OnTrial({
  chosen,
  onChoose,
  ...props
}: RunProps & { chosen: ListedTrial; onChoose: (trial: string) => void }): ReactNode {
  const theirs = (child: string): ListedTrial[] =>
    props.trials.filter(({ participant }) => participant === child);
  return (
    <>
      <Columns>
        <Select
          label="Child"
          value={chosen.participant}
          options={childOptions(props.trials)}
          onChange={(child) => onChoose(theirs(child)[0]?.id ?? "")}
        />
        <Select
          label="Trial"
          value={chosen.id}
          options={theirs(chosen.participant).map(({ id, name }) => ({ value: id, label: name }))}
          onChange={onChoose}
        />
      </Columns>
      <LookGate key={chosen.id} trials={[chosen]}>
        <TrialRun {...props} trial={chosen} />
      </LookGate>
    </>
  );
}

function TrialRun({ model, backend, trial }: RunProps & { trial: ListedTrial }): ReactNode {
  const { id, participant, footage } = trial;
  const contextOf = useRunContext(backend);
  const task = useTask((controls) =>
    runModel(model, { kind: "trial", trial: id, participant }, contextOf(controls)),
  );
  return (
    <>
      <Row>
        <Button variant="primary" isDisabled={task.isRunning} onPress={() => task.start()}>
          Run model
        </Button>
      </Row>
      <TaskStatus task={task} label="Running the model" />
      {task.result && (
        <PredictionView model={model} run={task.result} participant={participant} video={footage} />
      )}
    </>
  );
}

function OnFile({ model, trials, backend }: RunProps): ReactNode {
  const [child, setChild] = useState("");
  const [feedback, setFeedback] = useState("");
  const contextOf = useRunContext(backend);
  const task = useTask(async (controls, file: File) => {
    const feedbackMs = timeReader([], "s")(feedback.trim());
    const participant = child || null;
    return {
      run: await runModel(model, { kind: "file", file, feedbackMs, participant }, contextOf(controls)),
      participant,
      video: file,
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

function childOptions(trials: readonly ListedTrial[]): { value: string; label: string }[] {
  return [...group(trials, ({ participant }) => participant)].map(([value, [first]]) => ({
    value,
    label: first!.code,
  }));
}
