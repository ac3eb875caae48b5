import { sum } from "d3-array";
import { dequal } from "dequal/lite";
import { type ReactNode, useState } from "react";
import type { FinalReport } from "../../study/agreement/final-labels";
import { BASIS_WORDS, DROP_WORDS, LEFT_OUT_WORDS, METHOD_WORDS } from "../../study/agreement/final-wording";
import { bodies } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import { DEFAULT_FINAL_RULE, type FinalRule, finalRuleKind } from "../../study/records/final-rule";
import { LinkButton } from "../../ui/button";
import { RadioGroup, Select } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Columns, EmptyState, Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Table } from "../../ui/table";
import { counted, percent } from "../../ui/wording";
import { WithheldNotice } from "../common/look-gate";
import { useCommit, useRecord, useRecords, useSession } from "../common/session";
import { ReportTask } from "./report-task";

const METHODS = Object.entries(METHOD_WORDS).map(([value, { name, effect }]) => ({
  value: value as FinalRule["method"],
  label: name,
  hint: effect,
}));

const LEVEL_SOURCES = [
  { value: "muted", label: "The muted pass" },
  { value: "unmuted", label: "The unmuted pass" },
] as const;

/** The study's rule for final labels, and what it keeps and drops. */
export function FinalRuleSection(): ReactNode {
  const { study, coder } = useSession();
  const stored = useRecord(finalRuleKind);
  const rule = stored && !stored.conflict ? stored.body : DEFAULT_FINAL_RULE;
  const { name, effect } = METHOD_WORDS[rule.method];
  return (
    <Columns minWidth={400}>
      <Card
        title="Rule for final labels"
        description="Analyses, models and exports all follow it. It never changes a coder's own codes, or reliability."
      >
        {stored?.conflict && (
          <Notice tone="warning">
            Two devices set different rules. “{name}” holds until a lead settles that on the Data tab.
          </Notice>
        )}
        {coder.role === "lead" ? (
          <RuleForm key={JSON.stringify(rule)} rule={rule} />
        ) : (
          <p>
            <strong>{name}.</strong> {effect} Only a lead can change the rule.
          </p>
        )}
      </Card>
      <Card title="What the rule keeps">
        {study.kind === "video" && coder.role !== "lead" ? (
          <Muted>
            Only a lead sees this: it tells how others coded trials that you may not have finished.
          </Muted>
        ) : (
          <ReportTask
            label="Applying the rule"
            kinds="all"
            compute={(worker) => worker.finalReport(study, coder)}
          >
            {({ report, withheld }) => (
              <>
                <WithheldNotice trials={withheld} />
                <Report report={report} />
              </>
            )}
          </ReportTask>
        )}
      </Card>
    </Columns>
  );
}

function RuleForm({ rule }: { rule: FinalRule }): ReactNode {
  const isVideo = useSession().study.kind === "video";
  const coders = bodies(useRecords(coderKind)).map(({ id, name }) => ({ value: id, label: name }));
  const [draft, setDraft] = useState(rule);
  const commit = useCommit();
  const save = async (): Promise<void> => {
    if (draft.method === "primary" && !isVideo && draft.primaryCoder === null)
      throw new Error("Choose the primary coder.");
    await commit([finalRuleKind.put(draft)]);
  };
  return (
    <Form action="Use this rule" onSubmit={save} isDisabled={dequal(draft, rule)}>
      <RadioGroup
        label="Where coders disagree"
        options={METHODS}
        value={draft.method}
        onChange={(method) => setDraft({ ...draft, method })}
      />
      {draft.method === "primary" && (
        <Select
          label={isVideo ? "Primary coder of unassigned trials" : "Primary coder"}
          hint={isVideo && "An assigned trial's primary coder is the one in its assignment."}
          options={[{ value: "", label: "Nobody" }, ...coders]}
          value={draft.primaryCoder ?? ""}
          onChange={(id) => setDraft({ ...draft, primaryCoder: id || null })}
        />
      )}
      {isVideo && (
        <Select
          label="Overall label from"
          hint="The unmuted label may follow the task's right-or-wrong feedback. Both are kept."
          options={LEVEL_SOURCES}
          value={draft.levelFrom}
          onChange={(levelFrom) => setDraft({ ...draft, levelFrom })}
        />
      )}
    </Form>
  );
}

function Report({ report }: { report: FinalReport }): ReactNode {
  const { study, coder } = useSession();
  const unit = study.kind === "video" ? "trial" : "observation";
  const [kept, dropped] = [sum(report.kept, ({ count }) => count), sum(report.dropped, ({ count }) => count)];
  const values = [
    ...report.kept.map(({ basis, count }) => ({ fate: "Kept", why: BASIS_WORDS[basis], count })),
    ...report.dropped.map(({ reason, count }) => ({ fate: "Dropped", why: DROP_WORDS[reason], count })),
  ];
  const toCoding = (
    <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }}>
      Go to coding
    </LinkButton>
  );
  return (
    <>
      {report.rows === 0 ? (
        <EmptyState title="No final labels yet" action={toCoding}>
          They appear once{" "}
          {study.kind === "video" ? "a coder finishes a trial" : "a data lesson has been coded"}.
        </EmptyState>
      ) : (
        <>
          <p role="status">
            {counted(kept, "code")} kept and {dropped.toLocaleString("en")} dropped, in{" "}
            {counted(report.rows, unit)}.
          </p>
          <Table
            label="Codes kept and dropped"
            rows={values}
            columns={[
              { header: "Outcome", cell: ({ fate }) => fate },
              { header: "Why", cell: ({ why }) => why },
              { header: "Codes", cell: ({ count }) => count.toLocaleString("en"), alignEnd: true },
              { header: "Share", cell: ({ count }) => percent(count / (kept + dropped), 1), alignEnd: true },
            ]}
          />
          <Muted>
            A code is one {study.kind === "video" ? "cue or overall label" : "dimension"} of one {unit}.
            Dropping it leaves the others.
          </Muted>
        </>
      )}
      {coder.role === "lead" && report.dropped.some(({ reason }) => reason === "unsettled") && (
        <Row>
          <LinkButton to="." search={{ section: "adjudication" }}>
            Adjudicate them
          </LinkButton>
        </Row>
      )}
      {report.leftOut.length > 0 && (
        <Table
          label={`Whole ${unit}s left out`}
          rows={report.leftOut}
          columns={[
            { header: `Whole ${unit}s left out`, cell: ({ reason }) => LEFT_OUT_WORDS[reason] },
            { header: "Number", cell: ({ count }) => count.toLocaleString("en"), alignEnd: true },
          ]}
        />
      )}
    </>
  );
}
