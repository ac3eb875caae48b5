import { type ReactNode, useState } from "react";
import { type Dispute, questionsIn } from "../../study/agreement/disputes";
import { isOpen } from "../../study/agreement/verdict";
import { agreementSettingsKind } from "../../study/records/agreement-settings";
import { assignmentKind } from "../../study/records/assignment";
import { finalRuleKind } from "../../study/records/final-rule";
import { goldTaskKind } from "../../study/records/gold";
import { amendmentKind, labelKind } from "../../study/records/label";
import { lessonKind } from "../../study/records/lesson";
import { lookKind } from "../../study/records/look";
import { observationKind } from "../../study/records/observation";
import { participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import { Button, LinkButton } from "../../ui/button";
import { Card, EmptyState } from "../../ui/layout";
import { LongTable } from "../../ui/long-table";
import { Badge, ErrorNotice, Notice } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { counted } from "../../ui/wording";
import { useBlinding } from "../common/blinding";
import { LookGate, WithheldNotice } from "../common/look-gate";
import { useItems, useNames } from "../common/reliability/study-names";
import { useRecord, useSession } from "../common/session";
import { DisputeCard } from "./dispute-card";
import { ReportTask } from "./report-task";
import { useRulings } from "./rulings";

// Not the adjudications: reading the whole study again after each key would be far too slow.
const KINDS = [
  participantKind,
  trialKind,
  labelKind,
  amendmentKind,
  assignmentKind,
  lookKind,
  goldTaskKind,
  lessonKind,
  observationKind,
  agreementSettingsKind,
];

export function Adjudication(): ReactNode {
  const { study, coder } = useSession();
  if (coder.role !== "lead") {
    return (
      <EmptyState title="A lead settles disagreements" action={<ToFinalLabels />}>
        Your own codes stay as you gave them, whatever is decided.
      </EmptyState>
    );
  }
  return (
    <ReportTask
      label="Finding the disagreements"
      kinds={KINDS}
      compute={(worker) => worker.disputes(study, coder)}
    >
      {({ disputes, withheld }) => (
        <>
          <WithheldNotice trials={withheld} />
          <OpenToTheLead disputes={disputes} />
        </>
      )}
    </ReportTask>
  );
}

/** A lead who codes gets the trials that they have finished at once. One look opens all the rest. */
function OpenToTheLead({ disputes }: { disputes: readonly Dispute[] }): ReactNode {
  const { study } = useSession();
  const blinding = useBlinding();
  const trials = disputes.flatMap(({ subject }) => (subject.kind === "trial" ? [subject.trial] : []));
  const visible = disputes.filter(
    ({ subject }) => subject.kind !== "trial" || blinding.isOpen(subject.trial.id),
  );
  if (disputes.length === 0) {
    return (
      <EmptyState title="Nothing to adjudicate" action={<ToFinalLabels />}>
        {study.kind === "video"
          ? "A trial comes here when two coders have finished it and differ."
          : "An observation comes here when two observers differ on it in a data lesson. Qualification rounds do not."}{" "}
        Import the other coders' work on the Data tab if it is not here yet.
      </EmptyState>
    );
  }
  return (
    <>
      {visible.length > 0 && <Queue disputes={visible} />}
      <LookGate trials={trials}>{null}</LookGate>
    </>
  );
}

function Queue({ disputes }: { disputes: readonly Dispute[] }): ReactNode {
  const names = useNames();
  const items = useItems();
  const method = useRecord(finalRuleKind)?.body.method ?? "adjudicated";
  const rulings = useRulings();
  const waits = (dispute: Dispute): boolean => {
    const ruling = rulings.changed.get(dispute.key);
    return ruling ? questionsIn({ ...dispute, ruling }).some(isOpen) : dispute.isOpen;
  };
  const waiting = disputes.filter(waits);
  const [shownKey, setShownKey] = useState(waiting[0]?.key);
  const shown = disputes.find(({ key }) => key === shownKey) ?? waiting[0];
  const index = shown ? disputes.indexOf(shown) : disputes.length;
  const settled = disputes.length - waiting.length;

  const titleOf = ({ subject, participant }: Dispute): string => {
    const who = names.participant(participant);
    if (subject.kind === "trial") return `${who}, trial ${subject.trial.name}`;
    return `${who}, ${names.schoolClass(subject.classId)}, ${subject.when}`;
  };
  const byName = ({ sides }: Dispute): Dispute["sides"] =>
    sides.toSorted((a, b) => names.coder(a.coder).localeCompare(names.coder(b.coder)));
  const move = (step: "previous" | "next" | "next-open"): void => {
    if (step === "next-open") setShownKey((disputes.slice(index + 1).find(waits) ?? waiting[0])?.key);
    else setShownKey((disputes.at((index + (step === "next" ? 1 : -1)) % disputes.length) ?? shown)?.key);
  };
  const open = (dispute: Dispute): ReactNode => (
    <Button
      aria-label={`Open ${titleOf(dispute)}`}
      onPress={() => {
        setShownKey(dispute.key);
        scrollTo({ top: 0 });
      }}
    >
      Open
    </Button>
  );

  return (
    <>
      {method !== "adjudicated" && (
        <Notice tone="warning">
          The study's rule for final labels is not “Adjudicated”, so these decisions are kept but not used.
        </Notice>
      )}
      <Progress
        label={`${settled.toLocaleString("en")} of ${disputes.length.toLocaleString("en")} settled`}
        share={settled / disputes.length}
        detail={rulings.isSaving ? "Saving" : rulings.changed.size > 0 ? "Saved" : ""}
      />
      <ErrorNotice error={rulings.error} />
      {shown ? (
        <DisputeCard
          key={shown.key}
          title={titleOf(shown)}
          dispute={{ ...shown, sides: byName(shown), ruling: rulings.changed.get(shown.key) ?? shown.ruling }}
          items={items}
          coderName={names.coder}
          onEdit={(edit) => {
            setShownKey(shown.key);
            rulings.edit(shown, edit);
          }}
          onMove={move}
        />
      ) : (
        <EmptyState title="Every disagreement here is settled" action={<ToFinalLabels />}>
          Open one below to change a decision. Each coder's own codes are untouched.
        </EmptyState>
      )}
      <Card title="Queue" description={`${counted(waiting.length, "waits", "wait")} for a decision.`}>
        <LongTable
          stacks
          label="Queue"
          rows={disputes}
          rowKey={({ key }) => key}
          columns={[
            { header: "Where they differ", cell: titleOf },
            {
              header: "Coders",
              cell: (dispute) =>
                byName(dispute)
                  .map(({ coder }) => names.coder(coder))
                  .join(", "),
            },
            {
              header: "State",
              cell: (dispute) =>
                waits(dispute) ? (
                  <Badge tone="warning">Waiting</Badge>
                ) : (
                  <Badge tone="success">Settled</Badge>
                ),
            },
            { header: "Review", cell: open, alignEnd: true },
          ]}
        />
      </Card>
    </>
  );
}

function ToFinalLabels(): ReactNode {
  return (
    <LinkButton to="." search={{ section: "final" }}>
      See the final labels
    </LinkButton>
  );
}
