import { useNavigate, useSearch } from "@tanstack/react-router";
import { Fragment, type ReactNode } from "react";
import { download } from "../../device/downloads";
import { type Model, modelKind } from "../../study/records/model";
import { withdrawalKind } from "../../study/records/withdrawal";
import { Button, LinkButton } from "../../ui/button";
import { Select } from "../../ui/fields";
import { FileButton } from "../../ui/file-button";
import { Card, EmptyState, Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { counted, dateAndTime } from "../../ui/wording";
import { useBlinding } from "../common/blinding";
import { exportName } from "../common/exchange/export-name";
import { useCommit, useRecords, useSession } from "../common/session";
import { withLearner } from "./learner";
import { liveRefusal } from "./live/live-fit";
import { LiveLink } from "./live/live-link";
import { modelCard } from "./model-card";
import { writeModelFile } from "./model-file";
import { Removal } from "./removal";
import { RunCard } from "./run-card";
import { TrainLink } from "./run-history";
import { useListedTrials } from "./study-trials";
import styles from "./models.module.css";

/** The chosen model, by default the newest, and the field that chooses it. */
export function useModelChoice(): {
  model: Model | undefined;
  field: ReactNode;
  choose: (id: string) => void;
} {
  const models = useRecords(modelKind).toSorted((a, b) => b.at - a.at);
  const search = useSearch({ strict: false });
  const navigate = useNavigate();
  const choose = (id: string): void =>
    void navigate({
      to: ".",
      search: { ...search, model: id },
      replace: true,
      resetScroll: false,
    });
  const model = (models.find(({ body }) => body.id === search.model) ?? models[0])?.body;
  const options = models.map(({ body, at }) => ({
    value: body.id,
    label: `${body.name} (${dateAndTime(at)})`,
  }));
  return {
    model,
    choose,
    field: <Select label="Model" value={model?.id ?? ""} onChange={choose} options={options} />,
  };
}

export function SavedModels(): ReactNode {
  const { study, coder } = useSession();
  const commit = useCommit();
  const blinding = useBlinding();
  const trials = useListedTrials();
  const withdrawn = useRecords(withdrawalKind);
  const { model, field, choose } = useModelChoice();
  const isLead = coder.role === "lead";
  const importing = useTask(async ({ signal }, file: File) => {
    const read = await withLearner("wasm", signal, (learner) => learner.importModel(study.id, file)).catch(
      (error: Error) => {
        throw new Error(`${file.name} was not imported. ${error.message}`);
      },
    );
    await commit([modelKind.put(read)]);
    choose(read.id);
  });
  const importButton = (
    <FileButton isDisabled={importing.isRunning} onFiles={([file]) => importing.start(file)}>
      Import model
    </FileButton>
  );
  const status = <TaskStatus task={importing} label="Checking the model" />;

  if (!model && !isLead) return <NoModelForCoder />;
  if (!model) {
    return (
      <>
        <EmptyState
          title="No saved model yet"
          action={
            <>
              <TrainLink />
              {importButton}
            </>
          }
        >
          Train a model and save it, or import one from another study. You can then run it here on any clip.
        </EmptyState>
        {status}
      </>
    );
  }
  const isVisible = (trial: string): boolean => isLead || blinding.isOpen(trial);
  const gone = withdrawn.filter(({ body }) => model.origin?.participants.includes(body.participant)).length;
  const refusal = liveRefusal(model);
  const exportModel = (): void =>
    download(
      new File([writeModelFile(model)], exportName(study, "model", "json"), { type: "application/json" }),
    );
  return (
    <>
      <Row align="end" justify="space-between">
        {field}
        {isLead && (
          <Row gap={2}>
            <LiveLink model={model} />
            <Button isDisabled={gone > 0} onPress={exportModel}>
              Export model
            </Button>
            {importButton}
            <Removal
              action="Remove model"
              question={`Remove ${model.name}?`}
              changes={async () => [modelKind.remove(model)]}
            >
              It goes from this list, for everyone who gets the study from you. Labels and features stay.
            </Removal>
          </Row>
        )}
      </Row>
      {status}
      {gone > 0 && (
        <Notice tone="warning">
          This model learnt from {counted(gone, "child", "children")} whose consent has been withdrawn, so it
          cannot be exported. Train it again, and remove this one.
        </Notice>
      )}
      {isLead && refusal && <Muted>This model cannot run live. {refusal}</Muted>}
      <RunCard key={model.id} model={model} trials={trials.filter(({ id }) => isVisible(id))} />
      {(model.origin?.trials ?? []).every(isVisible) ? (
        <Card title="Model card">
          <dl className={styles.facts}>
            {Object.entries(modelCard(model)).map(([heading, text]) => (
              <Fragment key={heading}>
                <dt>{heading}</dt>
                <dd>{text}</dd>
              </Fragment>
            ))}
          </dl>
        </Card>
      ) : (
        <EmptyState title="The scores are hidden to keep your coding blind">
          They count the labels of trials that you have not finished.
        </EmptyState>
      )}
    </>
  );
}

function NoModelForCoder(): ReactNode {
  const action = (
    <LinkButton to="/study/$studyId/code" params={{ studyId: useSession().study.id }}>
      Code trials
    </LinkButton>
  );
  return (
    <EmptyState title="No saved model yet" action={action}>
      A lead trains models from the trials that you code. You can run them here once they are saved.
    </EmptyState>
  );
}
