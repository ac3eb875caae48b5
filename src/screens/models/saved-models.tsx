import { type ReactNode, useState } from "react";
import { type Model, modelKind } from "../../study/records/model";
import { Button, LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Select } from "../../ui/fields";
import { Form } from "../../ui/form";
import { EmptyState, Row } from "../../ui/layout";
import { dateAndTime } from "../../ui/wording";
import { useBlinding } from "../common/blinding";
import type { MeasurableTrial } from "../common/feature-cache";
import { useCommit, useRecords, useSession } from "../common/session";
import { Results } from "./results";
import { RunCard } from "./run-card";

export function SavedModels({ trials }: { trials: MeasurableTrial[] }): ReactNode {
  const { study, coder } = useSession();
  const blinding = useBlinding();
  const models = useRecords(modelKind).toSorted((a, b) => b.at - a.at);
  const [chosen, setChosen] = useState("");
  const model = (models.find(({ body }) => body.id === chosen) ?? models[0])?.body;
  const isLead = coder.role === "lead";

  if (!model) {
    const params = { studyId: study.id };
    return isLead ? (
      <EmptyState
        title="No saved model yet"
        action={
          <LinkButton variant="primary" to="/study/$studyId/models" params={params}>
            Train a model
          </LinkButton>
        }
      >
        Train a model and save it. You can then run it here on any clip.
      </EmptyState>
    ) : (
      <EmptyState
        title="No saved model yet"
        action={
          <LinkButton to="/study/$studyId/code" params={params}>
            Code trials
          </LinkButton>
        }
      >
        A lead trains models from the trials that you code. You can run them here once they are saved.
      </EmptyState>
    );
  }
  const isVisible = (trial: string): boolean => isLead || blinding.isOpen(trial);
  return (
    <>
      <Row align="end" justify="space-between">
        <Select
          label="Model"
          value={model.id}
          onChange={setChosen}
          options={models.map(({ body, at }) => ({
            value: body.id,
            label: `${body.name} (${dateAndTime(at)})`,
          }))}
        />
        {isLead && <RemoveModel model={model} />}
      </Row>
      <RunCard key={model.id} model={model} trials={trials.filter(({ trial }) => isVisible(trial.id))} />
      {Object.values(model.sets).every((set) => set.trials.every(isVisible)) ? (
        <Results model={model} />
      ) : (
        <EmptyState title="The scores are hidden to keep your coding blind">
          They count the labels of trials that you have not finished.
        </EmptyState>
      )}
    </>
  );
}

function RemoveModel({ model }: { model: Model }): ReactNode {
  const commit = useCommit();
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  return (
    <>
      <Button variant="quiet" onPress={() => setAsking(true)}>
        Remove model
      </Button>
      {isAsking && (
        <Dialog title={`Remove ${model.name}?`} onClose={close}>
          <Form
            action="Remove"
            isDangerous
            onCancel={close}
            onSubmit={() => commit([modelKind.remove(model)]).then(close)}
          >
            <p>It goes from this list, for everyone who gets the study from you. Labels and features stay.</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
