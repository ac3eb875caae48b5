import type { LessonAction } from "../../study/classroom/lesson-actions";
import type { LessonRun } from "../../study/classroom/lesson-run";
import type { Lesson } from "../../study/records/lesson";
import type { LessonSetting } from "../common/classroom/lesson-setting";
import type { Display } from "./display";

/** What each dialog of the coding screen is given. */
export interface ToolProps {
  run: LessonRun;
  lesson: Lesson;
  setting: LessonSetting;
  display: Display;
  changeDisplay: (change: Partial<Display>) => void;
  dispatch: (action: LessonAction) => void;
  onClose: () => void;
}
