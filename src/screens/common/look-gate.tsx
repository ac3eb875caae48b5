import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { runInWorker } from "../../device/worker-task";
import type { WithheldTrial } from "../../study/video/withheld";
import { Button, LinkButton } from "../../ui/button";
import { EmptyState, Row } from "../../ui/layout";
import { ErrorNotice, Notice } from "../../ui/notice";
import { type Task, useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useBlinding } from "./blinding";
import type { LooksWorker } from "./looks.worker";
import { useSession } from "./session";

type Trials = readonly WithheldTrial[];

const LEADS_CHOICE =
  "As a lead you may look. That is recorded, and what you code there afterwards stays out of reliability.";

/** Shows its children only once all these trials are open to the coder. A lead may choose to look, on the record. */
export function LookGate({ trials, children }: { trials: Trials; children: ReactNode }): ReactNode {
  const { study, coder } = useSession();
  const isLead = coder.role === "lead";
  const blinding = useBlinding();
  const closed = trials.filter(({ id }) => !blinding.isOpen(id));
  if (closed.length === 0) return children;
  const subject =
    trials.length === 1 ? "this trial" : `${closed.length.toLocaleString("en")} of these trials`;
  return (
    <EmptyState
      title="Hidden to keep your coding blind"
      action={
        isLead ? (
          <LookButton trials={closed} />
        ) : (
          <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
            Go to your queue
          </LinkButton>
        )
      }
    >
      You have not finished both passes of {subject}. {isLead && LEADS_CHOICE}
    </EmptyState>
  );
}

/** Goes above figures that leave these trials out. */
export function WithheldNotice({ trials }: { trials: Trials }): ReactNode {
  const isLead = useSession().coder.role === "lead";
  if (trials.length === 0) return null;
  return (
    <Notice>
      <Row justify="space-between">
        <span>
          To keep your coding blind, this leaves out {counted(trials.length, "trial")} of which you have not
          finished both passes. {isLead && LEADS_CHOICE}
        </span>
        {isLead && <LookButton trials={trials} />}
      </Row>
    </Notice>
  );
}

function LookButton({ trials }: { trials: Trials }): ReactNode {
  const look = useLook(trials);
  return (
    <>
      <Button onPress={() => look.start()} isPending={look.isRunning}>
        <Eye aria-hidden /> Look anyway
      </Button>
      <ErrorNotice error={look.error} />
    </>
  );
}

/** Records the session's look at these trials. There may be thousands, so a worker does it. */
export function useLook(trials: Trials): Task<[], void> {
  const { study, coder } = useSession();
  return useTask(() => {
    const worker = new Worker(new URL("./looks.worker.ts", import.meta.url), { type: "module" });
    const places = trials.map(({ id, participant }) => ({ id, participant }));
    return runInWorker<LooksWorker, void>(worker, (api) => api.record(study.id, coder.id, places));
  });
}
