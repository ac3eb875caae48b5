import { type ReactNode, useState } from "react";
import { refreshed } from "../../store/query-client";
import { naturalKey } from "../../study/ids";
import { assignmentKind } from "../../study/records/assignment";
import { coderKind } from "../../study/records/coder";
import { type Footage, newTrial, type Trial, trialKind } from "../../study/records/trial";
import { trialName } from "../../study/video/name-pattern";
import type { GridRow, TrialGrid } from "../../study/video/trial-grid";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { Muted, Row, Stack } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { ErrorNotice, Notice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { LookGate } from "../common/look-gate";
import { useCommit, useRecord, useRecords } from "../common/session";
import { TrialPlayer } from "../common/video/trial-player";
import { CutDialog } from "./cut-dialog";
import { ExclusionForm } from "./exclusion-form";
import { ParticipantField } from "./participant-field";
import { PlacingForm } from "./placing-form";
import { SetupDialog } from "./setup-dialog";
import { inSetupWorker, useAuthorship } from "./setup-tasks";
import { TrialDetails } from "./trial-details";
import styles from "./video-setup.module.css";

interface CellProps {
  grid: TrialGrid;
  row: GridRow;
  name: string;
  onClose: () => void;
}

/** One participant's trials of one name: usually one, several in a repeat, none where it is missing. */
export function CellDialog(props: CellProps): ReactNode {
  const { grid, row, name, onClose } = props;
  const [take, setTake] = useState(0);
  const [cutting, setCutting] = useState<string | null>(null);
  const column = grid.columns.findIndex((it) => naturalKey(it.name) === naturalKey(name));
  const ids = row.cells.get(column)?.trials ?? [];
  const id = ids[take] ?? ids[0] ?? newTrial(row.id, name, null).id;
  if (cutting) return <CutDialog clip={cutting} participant={row} onClose={onClose} />;
  return (
    <SetupDialog title={`${row.code}, trial ${name}`} wide onClose={onClose}>
      {ids.length > 1 && (
        <Row gap={2}>
          {ids.map((each, index) => (
            <Button
              key={each}
              aria-pressed={each === id}
              variant={each === id ? "primary" : "secondary"}
              onPress={() => setTake(index)}
            >
              Take {index + 1}
            </Button>
          ))}
          <Muted>
            Every take that is not excluded is coded and counted. Of the dot task's, only the earliest run's
            is.
          </Muted>
        </Row>
      )}
      <Loading key={id}>
        <TrialPanel {...props} id={id} onCut={setCutting} />
      </Loading>
    </SetupDialog>
  );
}

function TrialPanel({
  grid,
  row,
  name,
  id,
  onCut,
  onClose,
}: CellProps & { id: string; onCut: (clip: string) => void }): ReactNode {
  const authorship = useAuthorship();
  const commit = useCommit();
  const stored = useRecord(trialKind, id)?.body;
  const trial = stored ?? newTrial(row.id, name, null);
  const { footage } = trial;
  const [step, setStep] = useState<"exclude" | "move" | null>(null);
  const include = useTask(() => commit([trialKind.put({ ...trial, exclusion: null })]));
  const remove = useTask(async () => {
    await inSetupWorker((api) => api.removeTrial(authorship, id));
    await refreshed();
    onClose();
  });
  const exclude = async (exclusion: string): Promise<void> => {
    await commit([trialKind.put({ ...trial, exclusion })]);
    setStep(null);
  };
  if (step === "exclude")
    return <ExclusionForm grid={grid} action="Exclude" onExclude={exclude} onCancel={() => setStep(null)} />;
  if (step === "move" && footage)
    return <MoveForm code={row.code} name={trial.name} footage={footage} onClose={onClose} />;
  if (row.consent === "none")
    return (
      <Notice tone="warning">This participant's consent is “none”, so their trials are not shown.</Notice>
    );
  return (
    <Stack>
      {trial.exclusion !== null && <Notice tone="warning">Excluded: {trial.exclusion}</Notice>}
      <div className={styles.screen}>
        <TrialPlayer trial={trial} sound />
      </div>
      <Row justify="space-between">
        <Coders trial={trial} />
        <Row gap={2}>
          {trial.exclusion === null ? (
            <Button onPress={() => setStep("exclude")}>Exclude</Button>
          ) : (
            <Button onPress={() => include.start()}>Include again</Button>
          )}
          {footage && <Button onPress={() => setStep("move")}>Move or rename</Button>}
          {footage && <Button onPress={() => onCut(footage.clip)}>Cut into trials</Button>}
          {stored && (
            <Button onPress={() => remove.start()} isPending={remove.isRunning}>
              Remove
            </Button>
          )}
        </Row>
      </Row>
      <ErrorNotice error={include.error ?? remove.error} />
      {footage && (
        <LookGate trials={[trial]}>
          <Loading>
            <TrialDetails trial={trial} footage={footage} />
          </Loading>
        </LookGate>
      )}
    </Stack>
  );
}

function Coders({ trial }: { trial: Trial }): ReactNode {
  const names = new Map(useRecords(coderKind).map(({ body }) => [body.id, body.name]));
  const entry = useRecord(assignmentKind, trial.participant)?.body.trials.find((it) => it.trial === trial.id);
  const [primary, ...others] = entry?.coders.map((coder) => names.get(coder)) ?? [];
  return (
    <Muted>
      {primary
        ? `Assigned to ${[`${primary} (primary)`, ...others].join(", ")}.`
        : "Not assigned to a coder."}
    </Muted>
  );
}

function MoveForm(props: { code: string; name: string; footage: Footage; onClose: () => void }): ReactNode {
  const [participant, setParticipant] = useState(props.code);
  const [name, setName] = useState(props.name);
  const row = { participant: participant.trim(), trial: { name: trialName(name), footage: props.footage } };
  return (
    <PlacingForm action="Move" rows={row.participant && row.trial.name ? [row] : []} onClose={props.onClose}>
      <Muted>Its labels and its coders go with it.</Muted>
      <ParticipantField value={participant} onChange={setParticipant} />
      <TextField label="Trial" maxLength={60} value={name} onChange={setName} />
    </PlacingForm>
  );
}
