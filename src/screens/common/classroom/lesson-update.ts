import { readRecord } from "../../../store/reads";
import { type Lesson, lessonKind } from "../../../study/records/lesson";
import { useCommit, useSession } from "../session";

/** Changes a lesson as it is stored at that instant, so that no other tab's change is written over. */
export function useLessonUpdate(id: string): (change: (lesson: Lesson) => Partial<Lesson>) => Promise<void> {
  const { study } = useSession();
  const commit = useCommit();
  return (change) =>
    commit(async () => {
      const stored = await readRecord(study.id, lessonKind, id);
      return stored ? [lessonKind.put({ ...stored.body, ...change(stored.body) })] : [];
    });
}
