import { type ReactNode, useState } from "react";
import { readRecord } from "../../store/reads";
import { identityKind } from "../../study/records/identity";
import { type Participant, participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import type { GridRow, TrialGrid } from "../../study/video/trial-grid";
import { Button } from "../../ui/button";
import { Muted, Row } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { LookGate } from "../common/look-gate";
import { useCommit, useRecord, useSession } from "../common/session";
import { ConsentField } from "./consent-card";
import { DetailList } from "./detail-list";
import { ExclusionForm } from "./exclusion-form";
import { SetupDialog } from "./setup-dialog";

interface ParticipantProps {
  grid: TrialGrid;
  row: GridRow;
  onClose: () => void;
}

export function ParticipantDialog(props: ParticipantProps): ReactNode {
  return (
    <SetupDialog title={props.row.code} onClose={props.onClose}>
      <ParticipantPanel {...props} />
    </SetupDialog>
  );
}

function ParticipantPanel({ grid, row, onClose }: ParticipantProps): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const participant = useRecord(participantKind, row.id)?.body;
  const identity = useRecord(identityKind, row.id)?.body;
  const [isExcluding, setExcluding] = useState(false);
  const ids = [...row.cells.values()].flatMap((cell) => cell.trials);
  const remove = useTask(async (_, body: Participant) => {
    await commit([participantKind.remove(body), ...(identity ? [identityKind.remove(identity)] : [])]);
    onClose();
  });
  const exclude = async (exclusion: string): Promise<void> => {
    await commit(async () => {
      const trials = await Promise.all(ids.map((id) => readRecord(study.id, trialKind, id)));
      return trials.flatMap((trial) =>
        trial?.body.exclusion === null ? trialKind.put({ ...trial.body, exclusion }) : [],
      );
    });
    onClose();
  };
  if (!participant) return null;
  if (isExcluding) {
    return (
      <ExclusionForm
        grid={grid}
        action={`Exclude ${counted(ids.length, "trial")}`}
        onExclude={exclude}
        onCancel={() => setExcluding(false)}
      />
    );
  }
  const details = Object.entries(participant.attributes);
  return (
    <>
      {identity && <Muted>Known on this device as “{identity.name}”.</Muted>}
      <ConsentField label="Consent" participant={participant} />
      <Row>
        {ids.length > 0 ? (
          <Button onPress={() => setExcluding(true)}>Exclude all their trials</Button>
        ) : (
          <Button onPress={() => remove.start(participant)}>Remove this participant</Button>
        )}
      </Row>
      <ErrorNotice error={remove.error} />
      {details.length > 0 && (
        <LookGate trials={ids.map((id) => ({ id, participant: row.id }))}>
          <DetailList details={details} />
        </LookGate>
      )}
    </>
  );
}
