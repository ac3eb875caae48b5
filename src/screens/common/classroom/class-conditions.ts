import { readRecords } from "../../../store/reads";
import { classConditionKind } from "../../../study/records/class-condition";

/** By class. One whose condition is in conflict has none. */
export async function readConditions(study: string): Promise<Map<string, string>> {
  const records = await readRecords(study, classConditionKind);
  return new Map(records.flatMap(({ body, conflict }) => (conflict ? [] : [[body.classId, body.condition]])));
}
