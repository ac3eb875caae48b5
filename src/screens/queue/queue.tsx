import { Link } from "@tanstack/react-router";
import { Volume2, VolumeX } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { assignmentPlanKind } from "../../study/records/assignment";
import type { Pass } from "../../study/records/codebook";
import { labelKind } from "../../study/records/label";
import { PASSES } from "../../study/video/blinding";
import type { CodableTrial } from "../../study/video/queue";
import { QueueProgress } from "../../study/video/queue-progress";
import { PASS_NAMES } from "../../study/video/two-pass";
import { LinkButton } from "../../ui/button";
import { Card, Columns, EmptyState, Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { useRecord, useRecords, useSession } from "../common/session";
import { useQueue } from "../common/video/queue";
import { TrialList } from "./trial-list";

const DESCRIPTIONS: Record<Pass, string> = {
  muted: "Mark what you see and give the overall label. No sound can play, so feedback cannot sway you.",
  unmuted: "Mark what you hear, then confirm or change the label. Opening a trial locks its muted pass.",
};

/** The Code tab of a video study: the coder's own queue. */
export function Queue(): ReactNode {
  const { coder } = useSession();
  const queue = useQueue();
  const labels = useRecords(labelKind, coder.id);
  const progress = useMemo(() => new QueueProgress(queue, labels), [queue, labels]);
  if (queue.length === 0) return <EmptyQueue />;
  const due = PASSES.find((pass) => progress.resume(pass));
  return (
    <>
      {!due && <Finished />}
      <Columns>
        {PASSES.map((pass) => (
          <PassCard key={pass} pass={pass} progress={progress} isDue={pass === due} />
        ))}
      </Columns>
      <TrialList queue={queue} labels={labels} />
    </>
  );
}

function Finished(): ReactNode {
  const params = { studyId: useSession().study.id };
  return (
    <Notice tone="success">
      You have finished both passes of every trial in your queue.{" "}
      <Link to="/study/$studyId/agreement" params={params}>
        See how the coders agree
      </Link>{" "}
      or, if the study's lead works on another device,{" "}
      <Link to="/study/$studyId/data" params={params}>
        send them a bundle
      </Link>
      .
    </Notice>
  );
}

function PassCard(props: { pass: Pass; progress: QueueProgress<CodableTrial>; isDue: boolean }): ReactNode {
  const { pass, progress, isDue } = props;
  const { study } = useSession();
  const [done, total] = [progress.finishedCount(pass), progress.queue.length];
  const next = progress.resume(pass);
  const Sound = pass === "muted" ? VolumeX : Volume2;
  return (
    <Card title={PASS_NAMES[pass]} description={DESCRIPTIONS[pass]}>
      <Row>
        <Progress
          label="Finished"
          share={done / total}
          detail={`${done.toLocaleString("en")} of ${total.toLocaleString("en")}`}
        />
      </Row>
      <Row>
        {next ? (
          <LinkButton
            variant={isDue ? "primary" : "secondary"}
            to="/study/$studyId/pass/$pass/$trialId"
            params={{ studyId: study.id, pass, trialId: next.id }}
          >
            <Sound aria-hidden /> {progress.isStarted(pass) ? "Resume" : "Start"} {pass} pass
          </LinkButton>
        ) : (
          <Muted>{done === total ? "Nothing left to do." : "A trial comes here after its muted pass."}</Muted>
        )}
      </Row>
    </Card>
  );
}

function EmptyQueue(): ReactNode {
  const { study, coder } = useSession();
  const isLead = coder.role === "lead";
  const isAssigned = useRecord(assignmentPlanKind) !== null;
  if (isLead && isAssigned) {
    const toCoders = (
      <LinkButton
        variant="primary"
        to="/study/$studyId/setup"
        params={{ studyId: study.id }}
        search={{ section: "coders" }}
      >
        See the assignment
      </LinkButton>
    );
    return (
      <EmptyState title="No trial is assigned to you" action={toCoders}>
        A coder who works on this device presses your name at the top, and picks their own.
      </EmptyState>
    );
  }
  const action = (
    <LinkButton
      variant="primary"
      to={isLead ? "/study/$studyId/setup" : "/study/$studyId/data"}
      params={{ studyId: study.id }}
    >
      {isLead ? "Go to Set up" : "Import a work package"}
    </LinkButton>
  );
  return (
    <EmptyState title="Your queue is empty" action={action}>
      {isLead
        ? "Add videos and say whose they are. Each then becomes a trial to code."
        : "No trial is assigned to you here. Ask the study's lead for an assignment or a work package."}
    </EmptyState>
  );
}
