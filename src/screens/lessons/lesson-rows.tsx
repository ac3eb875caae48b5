import { type ReactNode, useState } from "react";
import { readRecord } from "../../store/reads";
import { clockTime, correctedMs } from "../../study/classroom/clock-offset";
import { chosenCode, OUTCOME_NAMES } from "../../study/classroom/lesson-summary";
import { isTimed, knownTime } from "../../study/classroom/lesson-time";
import { editObservation, type ObservationEdit } from "../../study/classroom/observation-edit";
import type { Current } from "../../study/record-kind";
import type { Lesson } from "../../study/records/lesson";
import type { LessonEvent } from "../../study/records/lesson-event";
import { type Observation, observationKind } from "../../study/records/observation";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Card, Row } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { Badge } from "../../ui/notice";
import type { Column } from "../../ui/table";
import type { LessonSetting } from "../common/classroom/lesson-setting";
import { ObservationEditor, ObservationHistory } from "../common/classroom/observation-editor";
import { useCommit, useSession } from "../common/session";
import { PagedTable } from "./paged-table";

interface RowsCardProps {
  lesson: Lesson;
  rows: readonly Current<Observation>[];
  setting: LessonSetting;
  canEdit: boolean;
}

const EVENT_NAMES: Record<LessonEvent["type"], string> = {
  pause: "Paused",
  resume: "Observing",
  "screen-off": "Screen off",
  "screen-on": "Screen on",
  absent: "Absent",
  arrived: "Arrived",
  activity: "Activity",
  note: "Note",
  end: "Ended",
};

export function RowsCard({ lesson, rows, setting, canEdit }: RowsCardProps): ReactNode {
  const { study } = useSession();
  const commit = useCommit();
  const [opened, open] = useState<Observation | null>(null);
  const close = (): void => open(null);
  if (rows.length === 0) return null;

  const save = async ({ number }: Observation, edit: ObservationEdit): Promise<void> => {
    await commit(async () => {
      const stored = await readRecord(study.id, observationKind, lesson.id, number);
      if (!stored) throw new Error(`No. ${number} has been removed.`);
      return [
        observationKind.put(editObservation(stored.body, edit, { scheme: setting.scheme, isFinal: true })),
      ];
    });
    close();
  };
  const verb = canEdit ? "Edit" : "History";
  const button = ({ body }: Current<Observation>): ReactNode => (
    <Button variant="quiet" aria-label={`${verb} No. ${body.number}`} onPress={() => open(body)}>
      {verb}
    </Button>
  );
  return (
    <Card
      title="Rows"
      description="If a row is edited after the lesson, reliability still uses what first stood."
    >
      <PagedTable
        label="Observations"
        pageSize={150}
        rows={rows}
        rowKey={({ body }) => body.number}
        columns={[...columnsOf(lesson, setting), { header: "Open", cell: button, alignEnd: true }]}
      />
      {opened && (
        <Dialog title={`No. ${opened.number}`} onClose={close}>
          {canEdit ? (
            <ObservationEditor
              lesson={lesson}
              row={opened}
              setting={setting}
              onSave={(edit) => save(opened, edit)}
              onCancel={close}
            />
          ) : (
            <Loading>
              <ObservationHistory row={opened} setting={setting} />
            </Loading>
          )}
        </Dialog>
      )}
    </Card>
  );
}

export function EventsCard({
  events,
  setting,
}: {
  events: LessonEvent[];
  setting: LessonSetting;
}): ReactNode {
  if (events.length === 0) return null;
  return (
    <Card title="Timeline" description="Pauses, attendance, activities and notes on the whole class.">
      <PagedTable
        label="Events"
        pageSize={50}
        rows={events}
        rowKey={({ sequence }) => sequence}
        columns={[
          { header: "Time", cell: ({ at }) => clockTime(at) },
          { header: "At no.", cell: ({ number }) => number },
          { header: "Event", cell: ({ type }) => EVENT_NAMES[type] },
          {
            header: "Detail",
            cell: ({ participant, text }) => (participant ? setting.seatName(participant) : text),
          },
        ]}
      />
    </Card>
  );
}

function columnsOf(lesson: Lesson, { scheme, seatName }: LessonSetting): Column<Current<Observation>>[] {
  const time: Column<Current<Observation>> = {
    header: lesson.imported ? "Time" : "Shown",
    cell: ({ body }) => knownTime(lesson, body.shown),
  };
  const corrected: Column<Current<Observation>> = {
    header: "Corrected",
    cell: ({ body: { shown } }) => clockTime({ ...shown, wallMs: correctedMs(lesson, shown) }),
  };
  const outcome = ({ body, conflict }: Current<Observation>): ReactNode => (
    <Row gap={2}>
      {OUTCOME_NAMES[body.outcome]} {body.original && <Badge>Amended</Badge>}
      {conflict && <Badge tone="warning">In conflict</Badge>}
    </Row>
  );
  return [
    { header: "No.", cell: ({ body }) => body.number },
    ...(isTimed(lesson) ? [time] : []),
    ...(lesson.clockChecks.some(({ referenceMs }) => referenceMs !== null) ? [corrected] : []),
    { header: "Student", cell: ({ body }) => seatName(body.participant) },
    ...scheme.dimensions.map((dimension) => ({
      header: dimension.name,
      cell: ({ body }: Current<Observation>) => chosenCode(body, dimension)?.name,
    })),
    { header: "Outcome", cell: outcome },
    { header: "Note", cell: ({ body }) => body.note },
  ];
}
