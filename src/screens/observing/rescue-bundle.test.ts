import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { lessonBy, momentAt, rowsOf } from "../../../scripts/simulated-coding";
import { readBundle } from "../../formats/bundle";
import { commit } from "../../store/commit";
import { merge } from "../../store/merge";
import { readBodies } from "../../store/reads";
import { lessonTimes, openRun, withEvent } from "../../study/classroom/lesson-run";
import { incomingRevision } from "../../study/incoming";
import { newStudy } from "../../study/new-study";
import { newCoder } from "../../study/records/coder";
import { lessonKind } from "../../study/records/lesson";
import { observationKind } from "../../study/records/observation";
import { rescueBundle } from "./rescue-bundle";

const lead = newCoder("AA", "lead");
const lesson = lessonBy(lead.id, { ended: null });
const rotation = [{ classId: "class", participant: "s1", label: "1", position: 1 }];
const rows = rowsOf(lesson, [{ affect: "bored" }, { affect: "confused" }, { affect: "bored" }]);
const ended = withEvent(openRun({ place: null, rows: rows.slice(0, 2), events: [] }, lesson.id, rotation), {
  type: "end",
  at: momentAt(60_000),
});

test.for([false, true])(
  "a rescued lesson merges without a conflict (storage recovered: %s)",
  async (recovered) => {
    const study = {
      id: `rescue-${recovered}`,
      kind: "classroom",
      title: "Fractions",
      simulated: false,
    } as const;
    const authorship = { study: study.id, author: lead.id };
    // On disk: the first row half coded, not the second, and a third that was since undone.
    const stale = [{ ...rows[0]!, codes: {} }, rows[2]!].map((row) => observationKind.put(row));
    await commit(authorship, [...newStudy(study, lead), lessonKind.put(lesson), ...stale]);
    const { lines } = await readBundle(await rescueBundle(study.id, lesson, ended));
    if (recovered)
      await commit(
        authorship,
        rows.slice(0, 2).map((row) => observationKind.put(row)),
      );

    expect(
      await merge(
        study.id,
        lines.map((line) => incomingRevision(study.id, line)),
      ),
    ).toMatchObject({ conflicts: 0 });
    expect(await readBodies(study.id, observationKind)).toEqual(rows.slice(0, 2));
    expect(await readBodies(study.id, lessonKind)).toMatchObject([{ ended: momentAt(60_000) }]);
  },
);

test("an end that was taken back before it could be stored ends nothing", () => {
  expect(lessonTimes(withEvent(ended, { type: "resume", at: momentAt(70_000) }).events)).toEqual({});
});
