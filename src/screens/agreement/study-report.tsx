import { type ReactNode, useState } from "react";
import { DEFAULT_TIMING, type Timing } from "../../stats/timed-agreement";
import type { LessonScope } from "../../study/agreement/reliability-observations";
import { LinkButton } from "../../ui/button";
import { Select } from "../../ui/fields";
import { Card, EmptyState, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted, percent } from "../../ui/wording";
import { WithheldNotice } from "../common/look-gate";
import { EXCLUSIONS, untimedTrials } from "../common/reliability/methods-paragraph";
import { useNames } from "../common/reliability/study-names";
import type { ReliabilityRequest, StudyReport as Result } from "../common/reliability/study-reliability";
import { useSession } from "../common/session";
import { CellDialog } from "./cell-dialog";
import type { OpenedCell } from "./cell-units";
import { CoderChoice, TimingFields } from "./report-choices";
import { ReportTask } from "./report-task";
import { ReportView } from "./report-view";
import styles from "./report.module.css";

const SCOPES: { value: LessonScope; label: string }[] = [
  { value: "all", label: "Data lessons and rounds" },
  { value: "data", label: "Data lessons" },
  { value: "qualification", label: "Qualification rounds" },
];
const UNITS = [
  { value: "trials", label: "Whole trials" },
  { value: "events", label: "Timed events" },
];

export function StudyReport(): ReactNode {
  const { study, coder } = useSession();
  const [without, setWithout] = useState<readonly string[]>([]);
  const [lessons, setLessons] = useState<LessonScope>("all");
  const [timing, setTiming] = useState<Timing | null>(null);
  const [opened, setOpened] = useState<OpenedCell | null>(null);
  const request: ReliabilityRequest = { study, viewer: coder, without, lessons, timing };

  const choices = (report: Result): ReactNode => (
    <Row align="end" gap={5}>
      {(lessons !== "all" || (report.fromRounds > 0 && report.fromRounds < report.doubleCoded)) && (
        <Select label="Lessons" options={SCOPES} value={lessons} onChange={setLessons} />
      )}
      {(timing || report.hasTimedEvents) && (
        <Select
          label="Compare"
          options={UNITS}
          value={timing ? "events" : "trials"}
          onChange={(units) => setTiming(units === "events" ? DEFAULT_TIMING : null)}
        />
      )}
      {timing && <TimingFields value={timing} onChange={setTiming} />}
      <CoderChoice coders={report.everyCoder} without={without} onChange={setWithout} />
    </Row>
  );

  return (
    <>
      <ReportTask
        kinds="all"
        choices={request}
        label="Computing agreement"
        compute={(worker, onProgress) => worker.readReliability(request, onProgress)}
      >
        {(report) => (
          <>
            {choices(report)}
            <WithheldNotice trials={report.withheld} />
            {untimedTrials(report) && <Notice>{untimedTrials(report)}</Notice>}
            {report.variables.some(({ n }) => n > 0) ? (
              <ReportView
                report={report}
                study={study}
                criterion={report.settings.criterion}
                summary={summary(report)}
                onOpenCell={report.timing ? undefined : setOpened}
              />
            ) : (
              <NothingToCompare report={report} />
            )}
            <LeftOut report={report} />
          </>
        )}
      </ReportTask>
      {opened && <CellDialog request={request} opened={opened} onClose={() => setOpened(null)} />}
    </>
  );
}

function summary({ study, doubleCoded, codedOnce, participants }: Result): string {
  const [unit, person] = study.kind === "video" ? ["trial", "participant"] : ["observation", "student"];
  return (
    `${study.simulated ? "Simulated data. " : ""}${counted(doubleCoded, `double-coded ${unit}`)} ` +
    `(${percent(doubleCoded / (doubleCoded + codedOnce))} of those coded) from ${counted(participants, person)}.`
  );
}

function NothingToCompare({ report: { study, codedOnce } }: { report: Result }): ReactNode {
  const params = { studyId: study.id };
  const isVideo = study.kind === "video";
  return (
    <EmptyState
      title="Nothing to compare yet"
      action={
        <>
          <LinkButton variant="primary" to="/study/$studyId/code" params={params}>
            {isVideo ? "Code trials" : "Observe a lesson"}
          </LinkButton>
          <LinkButton to="/study/$studyId/data" params={params}>
            Import a bundle
          </LinkButton>
        </>
      }
    >
      {isVideo
        ? "Agreement needs trials that two coders have each finished on their own."
        : "Agreement needs two observers to code the same students at the same time."}{" "}
      {codedOnce > 0 &&
        `So far there ${codedOnce === 1 ? "is" : "are"} ${counted(codedOnce, isVideo ? "trial" : "observation")} with one coder. `}
      If the other coder works on another device, import their bundle.
    </EmptyState>
  );
}

function LeftOut({ report: { leftOut, study } }: { report: Result }): ReactNode {
  const names = useNames();
  if (leftOut.length === 0) return null;
  return (
    <Card
      title="Left out"
      description="Reliability uses only codes that were made independently and are not in doubt."
    >
      <div>
        {leftOut.map(({ reason, count, examples }) => (
          <details key={reason} className={styles.leftOut} open={reason === "conflict"}>
            <summary>
              {counted(count, study.kind === "video" ? "label" : "observation")} {EXCLUSIONS[reason]}
            </summary>
            <ul>
              {examples.map(({ coder, participant, what }, index) => (
                <li key={index}>
                  {names.participant(participant)}, {what}, by {names.coder(coder)}
                </li>
              ))}
              {count > examples.length && <li>and {(count - examples.length).toLocaleString("en")} more</li>}
            </ul>
          </details>
        ))}
      </div>
    </Card>
  );
}
