import { useSuspenseQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../../store/queries";
import { readBodies, readRevisions } from "../../../store/reads";
import { bodies } from "../../../study/record-kind";
import { trialAdjudicationKind } from "../../../study/records/adjudication";
import { codebookKind } from "../../../study/records/codebook";
import { coderKind } from "../../../study/records/coder";
import type { Trial } from "../../../study/records/trial";
import type { Revision } from "../../../study/revision";
import { CODER_KINDS, labelHistory } from "../../../study/video/label-history";
import { Button } from "../../../ui/button";
import { Dialog } from "../../../ui/dialog";
import { Muted } from "../../../ui/layout";
import { Loading } from "../../../ui/loading";
import { Table } from "../../../ui/table";
import { dateAndTime } from "../../../ui/wording";
import { LookGate } from "../look-gate";
import { useNames } from "../reliability/study-names";
import { useRecords, useSession } from "../session";

/** Opens the history of every coder's labels on a trial, and of its adjudication. */
export function HistoryButton({ trial }: { trial: Trial }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onPress={() => setOpen(true)}>
        <History aria-hidden /> History
      </Button>
      {isOpen && (
        <Dialog title={`History of trial ${trial.name}`} wide onClose={() => setOpen(false)}>
          <Loading>
            <LookGate trials={[trial]}>
              <Steps trial={trial.id} only={null} />
            </LookGate>
          </Loading>
        </Dialog>
      )}
    </>
  );
}

/** Everything that the coder did to one trial. It holds nothing of anyone else's. */
export function TrialHistory(props: { trial: string; number: number; onClose: () => void }): ReactNode {
  const { coder } = useSession();
  return (
    <Dialog title={`History of clip ${props.number}`} wide onClose={props.onClose}>
      <Loading>
        <Steps trial={props.trial} only={coder.id} />
      </Loading>
    </Dialog>
  );
}

function Steps({ trial, only }: { trial: string; only: string | null }): ReactNode {
  const study = useSession().study.id;
  const names = useNames();
  const codebooks = bodies(useRecords(codebookKind));
  const kinds = [...CODER_KINDS, trialAdjudicationKind];
  const { data } = useSuspenseQuery(
    studyQuery(study, ["history", only, trial], kinds, () => readHistory(study, trial, only)),
  );
  const steps = labelHistory(data, codebooks, names.coder);
  if (steps.length === 0) return <Muted>Nobody has worked on this trial yet.</Muted>;
  return (
    <Table
      stacks
      label="History"
      rows={steps}
      columns={[
        { header: "When", cell: ({ at }) => dateAndTime(at) },
        { header: "Who", cell: ({ author }) => names.coder(author ?? "") },
        { header: "Stage", cell: ({ stage }) => stage },
        { header: "Change", cell: ({ change }) => change },
      ]}
    />
  );
}

async function readHistory(study: string, trial: string, only: string | null): Promise<Revision[]> {
  const coders = only === null ? (await readBodies(study, coderKind)).map(({ id }) => id) : [only];
  const entities = coders.flatMap((coder) => CODER_KINDS.map((kind) => kind.entity(coder, trial)));
  if (only === null) entities.push(trialAdjudicationKind.entity(trial));
  return (await Promise.all(entities.map((entity) => readRevisions(study, entity)))).flat();
}
