import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import which from "which";
import { sharedFile } from "../../scripts/shared-file";
import { type Annotation, annotation } from "../study/exchange/annotation";
import { guessRoles } from "./annotation-columns";
import { readAnnotationTable } from "./annotation-table";
import { writeBorisProject } from "./boris-project";
import { writeDatavyu } from "./datavyu";
import { writeElan } from "./elan";
import { writeHartLog } from "./hart-log";
import { recognise } from "./recognise";
import { writeWebVtt } from "./subtitles";
import { writeTextGrid } from "./textgrid";
import { writeZip } from "./zip";

const DATE = new Date(0);
const PIECES = [...`aé語<>&"'\\(),|-![]{}=#1 \n`.split(""), "😀", "-->", "NOTE ", "&amp;"];
const text = fc
  .string({ unit: fc.constantFrom(...PIECES), minLength: 1 })
  .map((each) => each.replaceAll(/ *\n */g, "\n").trim() || "x");
const annotations = fc.array(
  fc
    .record({
      participant: fc.constantFrom("P1", "P <2>"),
      coder: fc.constantFrom("AA", "B&B"),
      dimension: fc.constantFrom("Smile", "head_tilt"),
      code: text,
      note: fc.oneof(fc.constant(""), text),
      onsetMs: fc.oneof(fc.nat(20), fc.nat(14_400_000)),
      lengthMs: fc.oneof(fc.nat(2), fc.nat(5000)),
    })
    .map((each) => annotation({ ...each, source: "trial", offsetMs: each.onsetMs + each.lengthMs })),
  { minLength: 1, maxLength: 12 },
);

async function read(content: Blob | string) {
  const result = await recognise(new Blob([content]), "trial.any");
  if (result.kind !== "annotations") throw new Error(`Read as ${result.kind}.`);
  return result.file;
}

const FORMATS: [string, (all: Annotation[]) => Promise<Blob> | string, (keyof Annotation)[]][] = [
  ["ELAN", (all) => writeElan(all, DATE), ["dimension", "participant", "coder"]],
  [
    "BORIS",
    (all) => writeBorisProject(all, "Study", DATE),
    ["dimension", "participant", "coder", "note", "source"],
  ],
  ["Datavyu", (all) => writeDatavyu(all, "Study"), ["dimension", "note"]],
  ["TextGrid", (all) => writeTextGrid(all, 1000), ["dimension"]],
  ["WebVTT", (all) => writeWebVtt(all), ["participant"]],
];

test.each(FORMATS)("export then import gives the same events: %s", async (_, write, kept) => {
  const events = (all: Annotation[]) =>
    all
      .map((each) =>
        JSON.stringify([each.code, each.onsetMs, each.offsetMs, ...kept.map((key) => each[key])]),
      )
      .toSorted();
  await fc.assert(
    fc.asyncProperty(annotations, async (all) => {
      const file = await read(await write(all));
      expect(file.problems).toEqual([]);
      expect(events(file.annotations)).toEqual(events(all));
    }),
  );
});

const hartEntry = fc.record({
  participant: fc.constantFrom("007", "K7QD-M2XB"),
  endMs: fc.option(fc.nat()),
  codes: fc.option(fc.tuple(fc.constantFrom("On task", "$", "-x"), fc.constantFrom("Bored", "?"))),
  note: text.map((each) => each.replaceAll(/\s*\n\s*/g, " ")),
});
const hartLog = fc.record({
  lesson: fc.constant("0a1b"),
  coder: fc.constantFrom("AA", ""),
  className: fc.constant("3B"),
  start: fc.record({
    wallMs: fc.integer({ min: 1.2e12, max: 2e12 }),
    utcOffsetMinutes: fc.constantFrom(-300, 0, 345),
  }),
  entries: fc.array(hartEntry, { minLength: 1 }),
});

test("export then import gives the same events: HART", async () => {
  await fc.assert(
    fc.asyncProperty(hartLog, async (log) => {
      const file = await read(writeHartLog(log));
      expect(file.sources.get("0a1b")).toEqual({ className: "3B", start: log.start });
      expect(file.annotations.map((each) => [each.participant, each.onsetMs, each.code, each.note])).toEqual(
        log.entries.flatMap(({ participant, endMs, codes, note }) =>
          (codes ?? ["skipped"]).map((code) => [participant, endMs, code, note]),
        ),
      );
    }),
  );
});

describe("other programs accept our files", () => {
  const samples = fc.sample(annotations, 8);
  const saved = (name: string, content: string) => {
    const path = join(mkdtempSync(join(tmpdir(), "cuebook-")), name);
    writeFileSync(path, content);
    return path;
  };
  const program = (name: string, skip: (note: string) => void) => {
    if (!process.env.CI && !which.sync(name, { nothrow: true })) skip(`${name} is not installed.`);
    return name;
  };

  test("xmllint validates the EAF against ELAN's schema", ({ skip }) => {
    const schema = sharedFile("data/elan/EAFv3.0.xsd", skip);
    const validate = (eaf: string) =>
      execFileSync(
        program("xmllint", skip),
        ["--nonet", "--noout", "--schema", schema, saved("a.eaf", eaf)],
        { stdio: "pipe" },
      );
    for (const all of [[], ...samples]) validate(writeElan(all, DATE));
    expect(() =>
      validate(writeElan(samples[0]!, DATE).replace('TIME_SLOT_ID="ts1"', 'TIME_SLOT_ID="gone"')),
    ).toThrow();
  });

  test("Praat reads the TextGrid, and we read what it saves", async ({ skip }) => {
    const script = saved(
      "copy.praat",
      "form F\nsentence path\nendform\nRead from file: path$\nSave as short text file: path$\n",
    );
    for (const all of samples) {
      const ours = writeTextGrid(all, 1000);
      const path = saved("a.TextGrid", ours);
      execFileSync(program("praat", skip), ["--no-pref-files", "--run", script, path]);
      expect((await read(new Blob([readFileSync(path)]))).annotations).toEqual(
        (await read(ours)).annotations,
      );
    }
  });
});

test("damaged files give a result or a plain error, never a crash", async () => {
  const [all] = fc.sample(
    annotations.filter((each) => each.length > 4),
    1,
  ) as [Annotation[]];
  const originals = [
    writeElan(all, DATE),
    writeBorisProject(all, "Study", DATE),
    writeTextGrid(all, 1000),
    writeWebVtt(all),
    writeHartLog(fc.sample(hartLog, 1)[0]!),
    "Time,Subject,Behavior,Status\n1.5,a,s,START\n2,a,s,STOP\n3,a,p,POINT",
    "participant,date,start,end,code\nP1,14/03/2024,1.5,2,a\nP2,15/03/2024,1:02,1:03.5,b",
    "#4\nspeech (MATRIX,true,)-a|NOMINAL,b|NOMINAL\n00:00:01:000,00:00:02:000,(x\\,y,z)\n",
  ];
  const junk = fc.oneof(
    text,
    fc.constantFrom("", "-1", "1e999", "99999999999999999999", "null", "__proto__", "\0"),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(30), junk), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...originals), edits, async (original, changes) => {
      const damaged = changes.reduce(
        (so, [at, length, put]) =>
          so.slice(0, at % (so.length + 1)) + put + so.slice((at % (so.length + 1)) + length),
        original,
      );
      const outcome = await (async () => {
        const result = await recognise(
          original.startsWith("#4") ? await writeZip({ db: damaged }) : new Blob([damaged]),
          "a",
        );
        if (result.kind === "table")
          return readAnnotationTable(
            result.table,
            { roles: guessRoles(result.table), unit: null, splitCodes: true },
            "a",
          ).annotations;
        return result.kind === "annotations" ? result.file.annotations : [];
      })().catch((error: Error) => error);
      if (outcome instanceof Error) expect(outcome.constructor).toBe(Error);
      else
        expect(
          outcome.filter(
            ({ onsetMs, offsetMs }) =>
              onsetMs !== null && !(Number.isFinite(offsetMs) && onsetMs <= offsetMs!),
          ),
        ).toEqual([]);
    }),
    { numRuns: 3000 },
  );
});
