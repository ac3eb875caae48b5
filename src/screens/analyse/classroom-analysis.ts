import { positionIn } from "../../study/agreement/coded-units";
import { plainLevels } from "../../study/analysis/levels";
import { knownDate, observationName } from "../../study/classroom/lesson-time";
import { DE_IDENTIFIED, Disclosure } from "../../study/exchange/disclosure";
import type { Dimension } from "../../study/records/scheme";
import { counted } from "../../ui/wording";
import type { ListedUnit } from "../common/reliability/listed-units";
import { type Analysis, filterOf, finalLabelNotes, groupingMenu } from "./analysis";
import { attributeOf, type Grouping, groupingOf, type ObservedTurn } from "./cases";
import type { Choices } from "./choices";
import type { ClassroomData } from "./classroom-data";
import type { ClassroomView } from "./classroom-view";
import { prevalenceFigures } from "./prevalence-figures";
import { FAST_TAP_MS, qualityFigures } from "./quality-figures";
import { timeFigures } from "./time-figures";
import { transitionFigures, transitionSettings } from "./transition-figures";

/** `isLeaving`: classes and observers get numbers in place of their names. */
export function classroomAnalysis(data: ClassroomData, choices: Choices, isLeaving: boolean): Analysis {
  const named = (
    id: "classId" | "coder",
    name: string,
    members: ClassroomData["classes"],
  ): Grouping<ObservedTurn> => {
    const position = positionIn(members.map((member) => member.id));
    const levels = members.map((member, index) => (isLeaving ? `${name} ${index + 1}` : member.name));
    return { id, name, levels, levelOf: ({ lesson }) => position(lesson[id]) };
  };
  const byClass = named("classId", "Class", data.classes);
  const byObserver = named("coder", "Observer", data.observers);
  const conditions = plainLevels(data.classes.map(({ id }) => data.conditions.get(id) ?? ""));
  const byCondition = groupingOf<ObservedTurn>(
    { id: "condition", name: "Condition" },
    conditions,
    ({ lesson }) => data.conditions.get(lesson.classId) ?? "",
  );
  const students = [...data.participants.values()];
  const byAttribute = new Disclosure(DE_IDENTIFIED)
    .attributeNames(students)
    .map((name) =>
      groupingOf<ObservedTurn>(
        { id: `participant:${name}`, name },
        plainLevels(students.map((student) => attributeOf(student, name))),
        ({ participant }) => attributeOf(data.participants.get(participant)!, name),
      ),
    );
  const groupings = [byClass, byCondition, byObserver, ...byAttribute].filter(
    ({ levels }) => levels.length > 0,
  );

  // A filter keeps or drops all of a student's turns in a lesson, so it never joins two chains.
  const { keeps, said } = filterOf(groupings, choices);
  const lessons = data.lessons.map((turns) => turns.filter(keeps)).filter((turns) => turns.length > 0);
  const lessonMenu = lessons.map(([first], index) => {
    const { lesson } = first!;
    const parts = [byClass, byObserver].map(({ levels, levelOf }) => levels[levelOf(first!)!]);
    const date = knownDate(lesson) || "undated";
    return { value: lesson.id, label: `Lesson ${index + 1}: ${parts.join(", ")}, ${date}` };
  });
  const stripped = Math.max(
    0,
    lessonMenu.findIndex(({ value }) => value === choices.lesson),
  );
  const view: ClassroomView = {
    lessons,
    sample: { cases: lessons.flat(), unit: "observation", person: "student" },
    dimension: data.dimensions.find(({ id }) => id === choices.dimension) ?? data.dimensions[0]!,
    dimensions: data.dimensions,
    byClass,
    byCondition,
    byObserver,
    byAttribute,
    studyCode: (participant) => data.participants.get(participant)!.code,
    choices,
  };
  const hidden =
    `${counted(data.hiddenLessons, "lesson")} of other observers will count once you have ended your own lesson of ` +
    "that class and day.";
  const aliases = (name: string, members: ClassroomData["classes"]): string[] =>
    members.map((member, index) => `${member.name} is ${name} ${index + 1}`);
  return {
    isEmpty: data.report.rows === 0,
    menus: {
      groupings: groupingMenu(groupings),
      dimensions: data.dimensions.map(({ id, name }) => ({ value: id, label: name })),
      lessons: lessonMenu,
      columns: [],
      roles: [],
      aliases: [...aliases("Class", data.classes), ...aliases("Observer", data.observers)],
    },
    basis: [
      ...finalLabelNotes(data.report, "observation"),
      ...(data.hiddenLessons > 0 ? [hidden] : []),
      ...said,
    ],
    settings: [
      "Only data lessons count. An observation that two observers made counts once. " +
        "A share leaves out “?” and values that were not coded or were dropped.",
      "Conditions belong to whole classes, so they are compared by Welch's test on the classes' shares, with at least two classes a side.",
      ...transitionSettings(choices),
      "The quality figures use each observer's own rows. " +
        `A first tap within ${FAST_TAP_MS / 1000} s of the student's name counts as implausibly fast.`,
    ],
    figures: (page, onProgress) => {
      if (page === "time")
        return timeFigures(view, lessons[stripped] ?? [], lessonMenu[stripped]?.label ?? "");
      if (page === "transitions") return transitionFigures(view, onProgress);
      return page === "quality" ? qualityFigures(view) : prevalenceFigures(view);
    },
    listed: (each) => ("lesson" in each ? [listedTurn(each, data.dimensions)] : []),
  };
}

function listedTurn(turn: ObservedTurn, dimensions: readonly Dimension[]): ListedUnit {
  const words = (codes: Record<string, string>): string =>
    dimensions
      .flatMap(({ id, codes: known }) => known.find((code) => code.id === codes[id])?.name ?? codes[id] ?? [])
      .join(", ");
  const rows = turn.final?.unit ?? [turn];
  const own = rows.map(({ lesson, observation }) => ({
    coder: lesson.coder,
    code: words(observation.codes) || observation.outcome.replace("-", " "),
    note: observation.note,
  }));
  const final =
    turn.final && rows.length > 1
      ? [{ coder: null, code: words(turn.final.codes) || "dropped", note: "" }]
      : [];
  return {
    participant: turn.participant,
    what: observationName(turn),
    codes: [...final, ...own],
    trial: null,
  };
}
