import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { readClock } from "../../device/clock";
import { readBodies } from "../../store/reads";
import { lessonsThatDay, newLesson } from "../../study/classroom/new-lesson";
import { rotationOf } from "../../study/classroom/rotation";
import { randomId } from "../../study/ids";
import { naturalOrder } from "../../study/natural-order";
import { bodies } from "../../study/record-kind";
import { agreementSettingsKind, DEFAULT_AGREEMENT_SETTINGS } from "../../study/records/agreement-settings";
import type { Lesson } from "../../study/records/lesson";
import { lessonEventKind } from "../../study/records/lesson-event";
import { participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import { classKind, type SchoolClass } from "../../study/records/school-class";
import { seatKind } from "../../study/records/seat";
import { latestScheme } from "../../study/versions";
import { LinkButton } from "../../ui/button";
import { RadioGroup, Select, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Columns, EmptyState, Stack } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { counted } from "../../ui/wording";
import { INSECURE_ADDRESS } from "../common/insecure-notice";
import { useCommit, useRecord, useRecords, useSession } from "../common/session";
import { type PurposeDraft, PurposeFields, readPurpose } from "./purpose-fields";

const DEFAULT_INTERVAL_MS = 20_000;
const PACINGS = [
  { value: "fixed", label: "Fixed intervals", hint: "Every student gets the whole interval." },
  {
    value: "when-coded",
    label: "Advance when coded",
    hint: "Moves on once you have coded, or when time is up.",
  },
] as const;

type ObservableClass = SchoolClass & { size: number };

export function StartCard({ lessons }: { lessons: readonly Lesson[] }): ReactNode {
  const studyId = useSession().study.id;
  const seats = rotationOf(bodies(useRecords(seatKind)), useRecords(participantKind));
  const [first, ...others] = bodies(useRecords(classKind))
    .map((each) => ({ ...each, size: seats.filter(({ classId }) => classId === each.id).length }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => naturalOrder(a.name, b.name));
  if (!first) {
    const action = (
      <LinkButton variant="primary" to="/study/$studyId/setup" params={{ studyId }}>
        Add a class
      </LinkButton>
    );
    return (
      <EmptyState title="No class to observe yet" action={action}>
        Paste or import a roster with at least one student who has consent. Then start a lesson here.
      </EmptyState>
    );
  }
  return (
    <Card
      title="Start a lesson"
      description="The clock waits until you tap Begin observing on the next screen."
    >
      {isSecureContext ? (
        <StartForm classes={[first, ...others]} lessons={lessons} />
      ) : (
        <Notice tone="error">{INSECURE_ADDRESS}</Notice>
      )}
    </Card>
  );
}

function StartForm(props: {
  classes: [ObservableClass, ...ObservableClass[]];
  lessons: readonly Lesson[];
}): ReactNode {
  const { classes, lessons } = props;
  const { study, coder } = useSession();
  const commit = useCommit();
  const navigate = useNavigate();
  const latest = lessons.find((lesson) => lesson.coder === coder.id);
  const [pickedClass, pickClass] = useState(latest?.classId);
  const [pacing, setPacing] = useState(latest?.pacing ?? "fixed");
  const [seconds, setSeconds] = useState(String((latest?.intervalMs ?? DEFAULT_INTERVAL_MS) / 1000));
  const [draft, setDraft] = useState<PurposeDraft>({ purpose: "data", round: null });
  const settings = useRecord(agreementSettingsKind)?.body ?? DEFAULT_AGREEMENT_SETTINGS;
  const classId = (classes.find(({ id }) => id === pickedClass) ?? classes[0]).id;
  const today = (): Lesson[] => lessonsThatDay(lessons, { classId, coder: coder.id, started: readClock() });

  const start = async (): Promise<void> => {
    // Not awaited: Firefox answers only when the user does.
    void navigator.storage.persist();
    const id = randomId();
    const before = today().at(-1);
    await commit(async () => {
      const lesson = {
        ...readPurpose(draft),
        id,
        classId,
        coder: coder.id,
        schemeVersion: latestScheme(await readBodies(study.id, schemeKind)).version,
        pacing,
        intervalMs: Number(seconds) * 1000,
        timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
        started: readClock(),
        ended: null,
        clockChecks: [],
      };
      return newLesson(lesson, before ? await readBodies(study.id, lessonEventKind, before.id) : []);
    });
    await navigate({ to: "/study/$studyId/lesson/$lessonId", params: { studyId: study.id, lessonId: id } });
  };
  return (
    <Form action="Start lesson" onSubmit={start}>
      <Columns>
        <Stack>
          <Select
            label="Class"
            options={classes.map(({ id, name, size }) => ({
              value: id,
              label: `${name} (${counted(size, "student")})`,
            }))}
            value={classId}
            onChange={pickClass}
          />
          <PurposeFields
            draft={draft}
            nextRound={Math.max(0, ...today().map(({ round }) => round ?? 0)) + 1}
            onChange={setDraft}
          />
        </Stack>
        <Stack>
          <TextField
            label="Interval in seconds"
            type="number"
            min={2}
            max={600}
            required
            value={seconds}
            onChange={setSeconds}
          />
          <RadioGroup label="Pacing" options={PACINGS} value={pacing} onChange={setPacing} />
        </Stack>
      </Columns>
      {draft.purpose === "qualification" && (
        <Notice>
          A round needs at least {settings.minimumPairs} observations that you both coded, which takes{" "}
          {Math.ceil((settings.minimumPairs * Number(seconds)) / 60)} min at this interval. Code some more, to
          make up for skips.
        </Notice>
      )}
    </Form>
  );
}
