import { beforeAll, expect, test } from "vitest";
import { guessFeatureColumns } from "../../formats/feature-table";
import { readTable } from "../../formats/table";
import { commit } from "../../store/commit";
import { withdraw } from "../../store/erasure";
import { readRostered } from "../../store/people";
import { classroomDemo, DEMO_STUDY } from "../../study/classroom/classroom-demo";
import { logSourceKind } from "../../study/records/software-log";
import { adoptKey, newKey } from "../../study/study-key";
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
  const { changes, notes } = tableImport(table, guessFeatureColumns(table), await readRostered(BY.study));
  const students = new Set(joined.rows.map(({ student }) => student)).size;
  expect(changes.map(({ kind }) => kind)).toEqual([
    "feature-table",
    ...Array(students - 1).fill("feature-rows"),
  ]);
  expect(notes).toEqual(["Students who were left out, as they have no consent or were withdrawn: 1."]);
});

test("a table of names finds rostered students on a device without names, and its id ignores their order", async () => {
  await commit(BY, adoptKey(newKey()));
  const people = { ...(await readRostered(BY.study)), identities: [] };
  async function changesOf(...numbers) {
    const table = await readTable(
      ["student,pace,bored", ...numbers.map((n) => `Student ${n},${n}.5,${n % 2}`)].join("\n"),
    );
    return tableImport(table, guessFeatureColumns(table), people).changes;
  }
  const changes = await changesOf(43, 44, 45);
  expect(changes.map(({ kind }) => kind)).toEqual(["feature-table", ...Array(3).fill("feature-rows")]);
  expect(await changesOf(45, 43, 44)).toEqual(changes);
});
