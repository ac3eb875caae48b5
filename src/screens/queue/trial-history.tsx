import { useSuspenseQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { studyQuery } from "../../store/queries";
import { readRevisions } from "../../store/reads";
import { HISTORY_KINDS, labelHistory } from "../../study/label-history";
import { bodies } from "../../study/record-kind";
import { codebookKind } from "../../study/records/codebook";
import type { Revision } from "../../study/revision";
import { Dialog } from "../../ui/dialog";
import { Loading } from "../../ui/loading";
import { Table } from "../../ui/table";
import { dateAndTime } from "../../ui/wording";
import { useRecords, useSession } from "../common/session";

/** Everything that the coder did to one trial. It holds nothing of anyone else's. */
export function TrialHistory(props: { trial: string; number: number; onClose: () => void }): ReactNode {
  return (
    <Dialog title={`History of clip ${props.number}`} wide onClose={props.onClose}>
      <Loading>
        <Steps trial={props.trial} />
      </Loading>
    </Dialog>
  );
}

function Steps({ trial }: { trial: string }): ReactNode {
  const { study, coder } = useSession();
  const codebooks = bodies(useRecords(codebookKind));
  const read = async (): Promise<Revision[]> =>
    (
      await Promise.all(HISTORY_KINDS.map((kind) => readRevisions(study.id, kind.entity(coder.id, trial))))
    ).flat();
  const { data } = useSuspenseQuery(studyQuery(study.id, ["history", coder.id, trial], HISTORY_KINDS, read));
  return (
    <Table
      label="History"
      rows={labelHistory(data, codebooks)}
      columns={[
        { header: "When", cell: ({ at }) => dateAndTime(at) },
        { header: "Stage", cell: ({ stage }) => stage },
        { header: "Change", cell: ({ change }) => change },
      ]}
    />
  );
}
