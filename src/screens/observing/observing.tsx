import { Navigate, useParams } from "@tanstack/react-router";
import { type ReactNode, useMemo } from "react";
import { coderKind } from "../../study/records/coder";
import { type Lesson, lessonKind } from "../../study/records/lesson";
import { Button } from "../../ui/button";
import { summarySection } from "../common/classroom/lesson-links";
import { type LessonSetting, useLessonSetting } from "../common/classroom/lesson-setting";
import { INSECURE_ADDRESS } from "../common/insecure-notice";
import { Refusal } from "../common/refusal";
import { useRecord, useSession } from "../common/session";
import { CodingScreen } from "./coding-screen";
import { useLessonDriver } from "./driver-hold";

/** The whole screen, for a lesson that this coder can code here and now. */
export function Observing(): ReactNode {
  const { studyId, lessonId } = useParams({ from: "/study/$studyId/lesson/$lessonId" });
  const { coder } = useSession();
  const lesson = useRecord(lessonKind, lessonId)?.body;
  if (!lesson)
    return <Refusal title="This lesson is not on this device">Import the bundle that holds it.</Refusal>;
  if (lesson.ended) {
    const search = { section: summarySection(lessonId) };
    return <Navigate to="/study/$studyId/code" params={{ studyId }} search={search} replace />;
  }
  if (lesson.coder !== coder.id) return <AnotherCoders lesson={lesson} />;
  if (!isSecureContext) return <Refusal title="Coding needs a secure address">{INSECURE_ADDRESS}</Refusal>;
  return <OwnLesson key={lesson.id} lesson={lesson} />;
}

function OwnLesson({ lesson }: { lesson: Lesson }): ReactNode {
  const setting = useLessonSetting(lesson);
  if (setting.rotation.length > 0) return <HeldLesson lesson={lesson} setting={setting} />;
  return (
    <Refusal title="This class has no student to observe">
      Add students with consent under Set up, then resume the lesson.
    </Refusal>
  );
}

function HeldLesson({ lesson, setting }: { lesson: Lesson; setting: LessonSetting }): ReactNode {
  const surroundings = useMemo(() => ({ lesson, ...setting }), [lesson, setting]);
  const [hold, takeOver] = useLessonDriver(useSession().study.id, surroundings);
  if (hold.kind === "failed") throw hold.error;
  if (hold.kind === "opening") return null;
  if (hold.kind === "open") return <CodingScreen driver={hold.driver} lesson={lesson} setting={setting} />;
  const action = (
    <Button variant="primary" onPress={takeOver}>
      Continue in this tab
    </Button>
  );
  return (
    <Refusal title="This lesson is open in another tab" action={action}>
      One tab codes at a time, so that neither writes over the other.
    </Refusal>
  );
}

function AnotherCoders({ lesson }: { lesson: Lesson }): ReactNode {
  const name = useRecord(coderKind, lesson.coder)?.body.name ?? "another coder";
  return (
    <Refusal title={`This lesson belongs to ${name}`}>
      Only its own observer can code in it. Start a lesson of your own, or switch coder on the list of
      lessons.
    </Refusal>
  );
}
