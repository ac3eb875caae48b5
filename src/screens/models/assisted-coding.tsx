import type { ReactNode } from "react";
import { readBodies } from "../../store/reads";
import type { Change } from "../../study/record-kind";
import { assignmentKind } from "../../study/records/assignment";
import { goldAnswerKind, goldTaskKind } from "../../study/records/gold";
import { labelKind } from "../../study/records/label";
import type { Model } from "../../study/records/model";
import { suggestionKind } from "../../study/records/suggestion";
import { unassistable } from "../../study/video/assistance";
import { Button, LinkButton } from "../../ui/button";
import { Card, Columns, EmptyState, Row } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useCommit, useRecords, useSession } from "../common/session";
import { Refusals } from "./all-trials";
import { useBackendChoice } from "./backend-choice";
import { readCodebook } from "./labelled-trials";
import { fittedTo } from "./model-fit";
import { runOnTrials } from "./model-run";
import { useRunContext } from "./run-context";
import { TrainLink } from "./run-history";
import { useModelChoice } from "./saved-models";
import { type ListedTrial, useListedTrials } from "./study-trials";

/** It shows no prediction, so turning it on is not a look. */
export function AssistedCoding(): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const trials = useListedTrials();
  const suggestions = useRecords(suggestionKind);
  const { model, field } = useModelChoice();
  const { backend, field: backendField } = useBackendChoice();
  const contextOf = useRunContext(backend);
  const removals = async (): Promise<Change[]> =>
    (await readBodies(study.id, suggestionKind)).map((each) => suggestionKind.remove(each));
  const turningOff = useTask(() => commit(removals));
  const suggesting = useTask(async (controls, chosen: Model) => {
    const fitted = fittedTo(chosen, await readCodebook(study.id));
    const { cues, label } = fitted.codebook;
    const { rows, refusals } = await runOnTrials(
      fitted,
      await assistableTrials(study.id, trials),
      contextOf(controls),
    );
    const fresh = rows.map(({ trial, ...prediction }) =>
      suggestionKind.put({
        trial: trial.id,
        participant: trial.participant,
        model: chosen.id,
        cues: cues.map(({ id }, at) => ({ id, probability: prediction.cues[at]! })),
        levels: label.levels.map(({ id }, at) => ({ id, probability: prediction.levels[at]! })),
      }),
    );
    await commit(async () => [...(await removals()), ...fresh]);
    return refusals;
  });
  const isOn = suggestions.length > 0;

  if (!model && !isOn) {
    return (
      <EmptyState title="Assisted coding needs a saved model" action={<TrainLink />}>
        A model can suggest cues and labels for coders to accept or reject. It is off until you turn it on.
      </EmptyState>
    );
  }
  return (
    <Card
      title="Model-assisted coding"
      description={
        "Coders get suggestions to accept or reject, and the trials that the model doubts most come first. " +
        "Suggestions sway people, so these labels are marked as assisted and stay out of reliability and of test sets. " +
        "Double-coded and gold trials never get any."
      }
    >
      <Notice tone={isOn ? "success" : "info"}>
        {isOn ? `It is on, with suggestions for ${counted(suggestions.length, "trial")}.` : "It is off."}
      </Notice>
      {model && (
        <Columns>
          {field}
          {backendField}
        </Columns>
      )}
      <TaskStatus task={suggesting} label="Making suggestions" />
      <Refusals refusals={suggesting.result ?? []} />
      <ErrorNotice error={turningOff.error} />
      <Row gap={2} justify="end">
        {isOn && (
          <>
            <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
              Code trials
            </LinkButton>
            <Button onPress={() => turningOff.start()} isDisabled={suggesting.isRunning}>
              Turn off
            </Button>
          </>
        )}
        {model && (
          <Button variant="primary" isDisabled={suggesting.isRunning} onPress={() => suggesting.start(model)}>
            {isOn ? "Suggest again" : "Turn on"}
          </Button>
        )}
      </Row>
    </Card>
  );
}

async function assistableTrials(study: string, trials: readonly ListedTrial[]): Promise<ListedTrial[]> {
  const [assignments, tasks, answers, labels] = await Promise.all([
    readBodies(study, assignmentKind),
    readBodies(study, goldTaskKind),
    readBodies(study, goldAnswerKind),
    readBodies(study, labelKind),
  ]);
  const barred = unassistable({ assignments, gold: [...tasks, ...answers], labels }, null);
  const open = trials.filter(({ id, footage }) => footage && !barred.has(id));
  if (open.length === 0)
    throw new Error(
      "No trial can have suggestions: each is begun already, double-coded, gold, or without video.",
    );
  return open;
}
