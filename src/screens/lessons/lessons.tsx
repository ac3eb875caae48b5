import { useSearch } from "@tanstack/react-router";
import { lazy, type ReactNode } from "react";
import { bodies } from "../../study/record-kind";
import { lessonKind } from "../../study/records/lesson";
import { summarySection } from "../common/classroom/lesson-links";
import { ReadinessCard } from "../common/classroom/readiness";
import { useRecords } from "../common/session";
import { LessonList, OpenLessons } from "./lesson-list";
import { StartCard } from "./start-card";

const LessonSummary = lazy(async () => ({ default: (await import("./lesson-summary")).LessonSummary }));

/** The Code tab of a classroom study. */
export function Lessons(): ReactNode {
  const { section } = useSearch({ strict: false });
  const lessons = bodies(useRecords(lessonKind)).sort((a, b) => b.started.wallMs - a.started.wallMs);
  const shown = lessons.find(({ id }) => summarySection(id) === section);
  if (shown) return <LessonSummary key={shown.id} lesson={shown} lessons={lessons} />;
  return (
    <>
      <OpenLessons lessons={lessons} />
      <StartCard lessons={lessons.filter(({ imported }) => !imported)} />
      <ReadinessCard />
      <LessonList lessons={lessons} />
    </>
  );
}
