import { Link } from "@tanstack/react-router";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import type { Lesson } from "../../study/records/lesson";
import { LinkButton } from "../../ui/button";
import { Card } from "../../ui/layout";
import { Badge } from "../../ui/notice";
import { summarySection } from "../common/classroom/lesson-links";
import { useSession } from "../common/session";
import { useLessonNames } from "./lesson-names";
import { PURPOSE_NAMES, startOf } from "./lesson-wording";
import { PagedTable } from "./paged-table";

/** The coder's own lessons that have not ended. */
export function OpenLessons({ lessons }: { lessons: readonly Lesson[] }): ReactNode {
  const { coder } = useSession();
  const namesOf = useLessonNames();
  return lessons
    .filter((lesson) => lesson.coder === coder.id && !lesson.ended)
    .map((lesson) => (
      <Card
        key={lesson.id}
        title={`Under way: ${namesOf(lesson).className}`}
        description={`Started ${startOf(lesson)}.`}
        actions={<ResumeLink lesson={lesson} />}
      />
    ));
}

export function ResumeLink({ lesson }: { lesson: Lesson }): ReactNode {
  const params = { studyId: useSession().study.id, lessonId: lesson.id };
  return (
    <LinkButton variant="primary" to="/study/$studyId/lesson/$lessonId" params={params}>
      <Play aria-hidden /> Resume lesson
    </LinkButton>
  );
}

export function LessonList({ lessons }: { lessons: readonly Lesson[] }): ReactNode {
  const namesOf = useLessonNames();
  if (lessons.length === 0) return null;
  const link = (lesson: Lesson): ReactNode => (
    <Link to="." search={{ section: summarySection(lesson.id) }}>
      {startOf(lesson)}
    </Link>
  );
  return (
    <Card title="Lessons" description="Open one for its summary, rows and clock checks.">
      <PagedTable
        label="All lessons"
        pageSize={30}
        rows={lessons}
        rowKey={({ id }) => id}
        columns={[
          { header: "Started", cell: link },
          { header: "Class", cell: (lesson) => namesOf(lesson).className },
          { header: "Observer", cell: (lesson) => namesOf(lesson).coderName },
          { header: "Purpose", cell: ({ purpose }) => PURPOSE_NAMES[purpose] },
          { header: "Paired", cell: ({ round }) => (round === null ? "No" : `Round ${round}`) },
          {
            header: "Status",
            cell: ({ ended, imported }) =>
              imported ? "Imported" : ended ? "Ended" : <Badge tone="warning">Under way</Badge>,
          },
        ]}
      />
    </Card>
  );
}
