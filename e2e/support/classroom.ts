import type { Change } from "../../src/study/record-kind";
import { newParticipant, participantKind } from "../../src/study/records/participant";
import { classKind, newClass } from "../../src/study/records/school-class";
import { seatKind } from "../../src/study/records/seat";

export const CLASS = newClass("7B");

/** The records of a class whose seat N holds the student with the study code "SN". */
export function classOf(size: number, { withoutConsent = [] as number[] } = {}): Change[] {
  const students = Array.from({ length: size }, (_, index) => {
    const position = index + 1;
    const student = newParticipant(`S${position}`);
    return [
      participantKind.put(withoutConsent.includes(position) ? { ...student, consent: "none" } : student),
      seatKind.put({ classId: CLASS.id, participant: student.id, label: String(position), position }),
    ];
  });
  return [classKind.put(CLASS), ...students.flat()];
}
