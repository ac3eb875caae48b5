import { beforeAll, expect, test } from "vitest";
import { guessFeatureColumns } from "../../formats/feature-table";
import { readTable } from "../../formats/table";
import { commit } from "../../store/commit";
import { withdraw } from "../../store/erasure";
import { openKeyring } from "../../store/keyring";
import { readPeople } from "../../store/people";
import { classroomDemo, DEMO_STUDY } from "../../study/classroom/classroom-demo";
import { logSourceKind } from "../../study/records/software-log";
import { demoImport, tableImport } from "./imports";
import { readInputs } from "./study-inputs";
import { joinedTable, tableCsv } from "./study-table";

const BY = { study: DEMO_STUDY.id, author: null };
const inputs = () => readInputs(BY.study);

beforeAll(async () => {
  await commit(BY, classroomDemo(1));
  const logs = demoImport(await inputs()).filter(({ kind }) => kind.startsWith("log-"));
  await commit(BY, logs);
}, 60_000);

test("a log that is an hour out gives no rows, rather than rows of idle students", async () => {
  const { sources, observations } = await inputs();
  await commit(BY, [logSourceKind.put({ ...sources[0], offsetMs: 3_600_000 })]);
  expect(joinedTable(await inputs()).rows).toHaveLength(0);
  await commit(BY, [logSourceKind.put(sources[0])]);
  expect(joinedTable(await inputs()).rows).toHaveLength(observations.length);
});

test("an exported table holds nothing from which a class's name could be guessed", async () => {
  const found = await inputs();
  const csv = tableCsv(joinedTable(found), "team", true);
  expect(csv).toContain("class-");
  expect(csv).not.toContain(found.observations[0].classId.slice(0, 6));
});

test("an earlier export does not bring a withdrawn student back under a new code", async () => {
  const joined = joinedTable(await inputs());
  const table = await readTable(tableCsv(joined, "team", true));
  await withdraw(BY, joined.rows[0].participant.id);
  const { changes, notes } = tableImport(
    await openKeyring(BY.study),
    table,
    guessFeatureColumns(table),
    await readPeople(BY.study),
  );
  const students = new Set(joined.rows.map(({ student }) => student)).size;
  expect(changes.map(({ kind }) => kind)).toEqual([
    "feature-table",
    ...Array(students - 1).fill("feature-rows"),
  ]);
  expect(notes).toEqual(["Students who were left out, as they have no consent or were withdrawn: 1."]);
});
