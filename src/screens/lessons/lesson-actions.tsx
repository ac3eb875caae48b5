import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { type Lesson, lessonKind } from "../../study/records/lesson";
import { type LessonEvent, lessonEventKind } from "../../study/records/lesson-event";
import { type LessonPlace, lessonPlaceKind } from "../../study/records/lesson-place";
import { Button, LinkButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form } from "../../ui/form";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { useLessonUpdate } from "../common/classroom/lesson-update";
import { useCommit, useSession } from "../common/session";
import { ResumeLink } from "./lesson-list";
import { type PurposeDraft, PurposeFields, readPurpose } from "./purpose-fields";

interface LessonActionsProps {
  lesson: Lesson;
  events: readonly LessonEvent[];
  place: LessonPlace | undefined;
  canManage: boolean;
  isEmpty: boolean;
}

export function LessonActions({ lesson, events, place, canManage, isEmpty }: LessonActionsProps): ReactNode {
  const { study, coder } = useSession();
  const commit = useCommit();
  const update = useLessonUpdate(lesson.id);
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"purpose" | "discard" | null>(null);
  const close = (): void => setDialog(null);
  const isOwn = lesson.coder === coder.id && !lesson.imported;
  const reopen = useTask(async () => {
    await update(() => ({ ended: null }));
    await navigate({
      to: "/study/$studyId/lesson/$lessonId",
      params: { studyId: study.id, lessonId: lesson.id },
    });
  });
  const discard = (): Promise<void> =>
    commit([
      lessonKind.remove(lesson),
      ...events.map((event) => lessonEventKind.remove(event)),
      ...(place ? [lessonPlaceKind.remove(place)] : []),
    ]);
  return (
    <>
      {lesson.round !== null && lesson.ended && (
        <LinkButton
          variant="primary"
          to="/study/$studyId/agreement"
          params={{ studyId: study.id }}
          search={{ section: "rounds", lesson: lesson.id }}
        >
          See this round's agreement
        </LinkButton>
      )}
      {canManage && <Button onPress={() => setDialog("purpose")}>Change purpose</Button>}
      {isOwn && !lesson.ended && <ResumeLink lesson={lesson} />}
      {isOwn && lesson.ended && <Button onPress={() => reopen.start()}>Reopen lesson</Button>}
      {isOwn && lesson.ended && isEmpty && (
        <Button variant="danger" onPress={() => setDialog("discard")}>
          Discard
        </Button>
      )}
      <ErrorNotice error={reopen.error} />
      {dialog === "purpose" && <PurposeDialog lesson={lesson} onClose={close} />}
      {dialog === "discard" && (
        <Dialog title="Discard this lesson?" onClose={close}>
          <Form action="Discard lesson" isDangerous onSubmit={discard} onCancel={close}>
            <p>It has no observations. Its notes and clock checks go with it.</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}

function PurposeDialog({ lesson, onClose }: { lesson: Lesson; onClose: () => void }): ReactNode {
  const update = useLessonUpdate(lesson.id);
  const [draft, setDraft] = useState<PurposeDraft>({
    purpose: lesson.purpose,
    round: lesson.round?.toString() ?? null,
  });
  return (
    <Dialog title="Change purpose" onClose={onClose}>
      <Form action="Save" onSubmit={() => update(() => readPurpose(draft)).then(onClose)} onCancel={onClose}>
        <PurposeFields draft={draft} nextRound={lesson.round ?? 1} onChange={setDraft} />
      </Form>
    </Dialog>
  );
}
