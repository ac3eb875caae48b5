import { bodies } from "../../study/record-kind";
import { coderKind } from "../../study/records/coder";
import type { Lesson } from "../../study/records/lesson";
import { classKind } from "../../study/records/school-class";
import { useRecords } from "../common/session";

export function useLessonNames(): (lesson: Lesson) => { className: string; coderName: string } {
  const named = [...bodies(useRecords(classKind)), ...bodies(useRecords(coderKind))];
  const names = new Map(named.map(({ id, name }) => [id, name]));
  return ({ classId, coder }) => ({
    className: names.get(classId) ?? "Removed class",
    coderName: names.get(coder) ?? "Unknown coder",
  });
}
