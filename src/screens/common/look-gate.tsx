import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import type { Trial } from "../../study/records/trial";
import { Button } from "../../ui/button";
import { EmptyState } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useBlinding } from "./blinding";
import { useCommit, useSession } from "./session";

interface LookGateProps {
  trials: readonly Pick<Trial, "id" | "participant">[];
  children: ReactNode;
}

/** Shows its children only once all these trials are open to the coder. A lead may choose to look, on the record. */
export function LookGate({ trials, children }: LookGateProps): ReactNode {
  const { coder } = useSession();
  const blinding = useBlinding();
  const commit = useCommit();
  const look = useTask(() => commit(blinding.looksAt(trials)));
  const closed = trials.filter(({ id }) => !blinding.isOpen(id)).length;
  if (closed === 0) return children;

  const subject = trials.length === 1 ? "this trial" : `${counted(closed, "trial")} shown here`;
  if (coder.role !== "lead") {
    return (
      <EmptyState title="Hidden to keep your coding blind">
        You have not finished both passes of {subject}.
      </EmptyState>
    );
  }
  return (
    <>
      <EmptyState
        title="Hidden to keep your coding blind"
        action={
          <Button onPress={() => look.start()} isPending={look.isRunning}>
            <Eye aria-hidden /> Look anyway
          </Button>
        }
      >
        You have not finished both passes of {subject}. As a lead you may look. That is recorded, and what you
        code there afterwards stays out of reliability.
      </EmptyState>
      <ErrorNotice error={look.error} />
    </>
  );
}
