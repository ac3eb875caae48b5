import { execFile } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { test } from "@playwright/test";
import { group, max } from "d3-array";
import Papa from "papaparse";
import { CASES, expectReference } from "../src/stats/fixtures/agreement-cases";
import { expect, sharedFile } from "./support/test";

function cuebook(...args: string[]): Promise<{ status: unknown; out: string; err: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, ["dist/cli/cuebook.js", "agreement", ...args], (error, out, err) =>
      resolve({ status: error?.code ?? 0, out, err }),
    );
  });
}

async function saved(text: string, name = "table.csv") {
  await mkdir(test.info().outputDir, { recursive: true });
  await writeFile(test.info().outputPath(name), text);
  return test.info().outputPath(name);
}

test("the agreement command gives every reference value @agreement @path", async () => {
  for (const { name, scale, categories, ratings, expected } of CASES) {
    await test.step(name, async () => {
      const header = ["unit", ...ratings[0]!.map((_, coder) => `rater${coder + 1}`)];
      const lines = [header, ...ratings.map((row, unit) => [unit + 1, ...row])].map((cells) => cells.join());
      const flags = [
        "--json",
        "--categories",
        categories.join(),
        ...(scale === "ordinal" ? ["--ordinal"] : []),
      ];
      const { out, err } = await cuebook(await saved(lines.join("\n")), ...flags);
      expect(err).toBe("");
      expectReference(JSON.parse(out), expected);
    });
  }
});

test("the agreement command prints a table, with reasons, and keeps its notes off standard output @agreement", async () => {
  const file = await saved("unit;AA;BB\n1;yes;YES\n2;yes;no\n3;no;no\n4;no;no\n5;NA;no\n");
  const { out, err } = await cuebook(file, "--categories", "yes,no,maybe");
  expect(out).toMatch(/Cohen's kappa +0\.500/);
  expect(out).toMatch(/maybe +undefined +Nobody used this code\./);
  expect(out).toMatch(/AA \\ BB +yes +no +maybe\nyes +1 +1 +0\nno +0 +2 +0/);
  expect(err).toBe("Note: Read “YES” as “yes”.\nNote: Read “NA” as missing.\n");
});

test("the agreement command fails in one line that names the cause @agreement", async () => {
  const twice = await saved("unit,AA,BB\n1,yes,yes\n2,no,no\n1,no,yes\n");
  const failures = [
    [[twice], "AA rated the unit “1” twice"],
    [[twice, twice], "too many arguments"],
    [["no-such-file.csv"], "no-such-file.csv"],
    [[await saved("", "empty.csv")], "empty"],
    [
      [await saved("unit,coder,affect,behaviour\n1,AA,x,y\n1,BB,x,y\n", "long.csv")],
      "--only: affect, behaviour",
    ],
  ] as const;
  for (const [args, cause] of failures) {
    const { status, out, err } = await cuebook(...args, "--json");
    expect({ status, out }).toEqual({ status: 1, out: "" });
    expect(err).toMatch(/^cuebook: .+\n$/);
    expect(err).toContain(cause);
  }
  expect(JSON.parse((await cuebook(twice, "--repeats", "first", "--json")).out).cohen_kappa).toBe(1);
});

test("the agreement command takes timed events @agreement", async () => {
  const file = await saved("clip,coder,code,onset_s,offset_s\na,AA,smile,2.0,4.0\na,BB,smile,2.2,4.2\n");
  expect((await cuebook(file, "--length-s", "8")).out).toMatch(/smile +AA, BB +80 +0\.867 +1 +0 +1\.000/);
});

test("three annotators' time-unit kappas match a count of every 100 ms @agreement", async () => {
  const file = sharedFile("data/timed/three-annotators.csv");
  const { data } = Papa.parse<string[]>(await readFile(file, "utf8"), { skipEmptyLines: true });
  const events = data.slice(1).map(([recording, annotator, start, end, label]) => {
    const codes = label!.split(";").map((code) => code.trim().toLowerCase());
    return { recording, annotator, start: Number(start), end: Number(end), codes };
  });
  const recordings = [...group(events, ({ recording }) => recording).values()];

  function countedKappa(code: string, annotators: string[]) {
    let [all, agreeing, first, second] = [0, 0, 0, 0];
    for (const own of recordings) {
      if (!annotators.every((name) => own.some(({ annotator }) => annotator === name))) continue;
      const units = Math.ceil(max(own, ({ end }) => end)! / 100);
      const [ours, theirs] = annotators.map((name) => {
        const present = new Uint8Array(units);
        for (const { annotator, codes, start, end } of own) {
          if (annotator === name && codes.includes(code))
            present.fill(1, Math.floor(start / 100), Math.ceil(end / 100));
        }
        return present;
      }) as [Uint8Array, Uint8Array];
      for (let unit = 0; unit < units; unit++, all++) {
        agreeing += Number(ours[unit] === theirs[unit]);
        first += ours[unit]!;
        second += theirs[unit]!;
      }
    }
    const chance = (first * second + (all - first) * (all - second)) / all ** 2;
    return chance === 1 ? null : (agreeing / all - chance) / (1 - chance);
  }

  const results: { code: string; first: string; second: string; time_unit_kappa: number | null }[] =
    JSON.parse((await cuebook(file, "--json")).out);
  const ofPeople = results.filter(({ first, second }) => /^A\dA\d$/.test(first + second));
  expect(ofPeople).toHaveLength(3 * new Set(events.flatMap(({ codes }) => codes).filter(Boolean)).size);
  for (const { code, first, second, time_unit_kappa } of ofPeople) {
    const counted = countedKappa(code.toLowerCase(), [first, second]);
    expect(time_unit_kappa, `${code}, ${first} and ${second}`).toEqual(
      counted === null ? null : expect.closeTo(counted, 9),
    );
  }
});
