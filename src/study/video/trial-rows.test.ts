import fc from "fast-check";
import { expect, test } from "vitest";
import type { Change } from "../record-kind";
import type { Clip } from "../records/clip";
import { CONSENT_LEVELS } from "../records/participant";
import {
  placeRows,
  recordingId,
  type RowTrial,
  type TrialRow,
  type TrialStock,
  wholeClip,
} from "./trial-rows";

const clips = ["a", "b", "c"].map((fingerprint) => ({ fingerprint, durationMs: 9000 }) as Clip);
const [a, b] = clips.map(wholeClip);
const EMPTY: TrialStock = {
  clips,
  participants: [],
  identities: [],
  trials: [],
  looks: [],
  begun: new Set(),
};
const row = (participant: string, name: string, footage: RowTrial["footage"], more = {}): TrialRow => ({
  participant,
  trial: { name, footage, ...more },
});
const part = (startMs: number, endMs: number) => ({ clip: "a", startMs, endMs });

/** A study that takes one placement after another. */
function study(start: Partial<TrialStock> = {}) {
  const records = new Map<string, Change>();
  const of = (kind: string) =>
    [...records.values()].filter((it) => it.kind === kind && it.body).map((it) => it.body as never);
  const stock = (): TrialStock => ({
    ...EMPTY,
    ...start,
    participants: of("participant"),
    identities: of("identity"),
    trials: of("trial"),
    looks: [...(start.looks ?? []), ...of("look")],
  });
  const place = (rows: TrialRow[], salt: string | null = null) => {
    for (const change of placeRows(rows, stock(), salt).changes) records.set(change.entity, change);
    return stock();
  };
  return { place, records };
}

test("placing the same rows twice changes nothing, whatever the salt", () => {
  const rows = fc.uniqueArray(
    fc.record({
      who: fc.constantFrom("P1", "p1 ", "Zebedee"),
      name: fc.constantFrom("1", "2"),
      footage: fc.constantFrom(a!, b!, "missing" as const, "any" as const),
    }),
    { selector: (it) => JSON.stringify(it.footage) },
  );
  fc.assert(
    fc.property(rows, fc.boolean(), (given, derive) => {
      const { place } = study();
      const all = given.map(({ who, name, footage }) => row(who, name, footage));
      const first = place(all, derive ? "one" : null);
      expect(place(all, derive ? "two" : null)).toEqual(first);
    }),
    { seed: 2 },
  );
});

test("a derived code leaves the name out of every shared record, and cannot be found from it", () => {
  const { place, records } = study();
  const [child] = place([row("Zebedee", "1", a!)], "salt").participants;
  expect(JSON.stringify([...records.values()].filter(({ reach }) => reach === "shared"))).not.toMatch(
    /zebedee/i,
  );
  expect(place([row(" zebedee", "2", b!)]).participants).toEqual([child]);
  expect(study().place([row("Zebedee", "1", a!)], "other").participants[0]!.code).not.toBe(child!.code);
});

test("a device without the names knows a child by their footage", () => {
  const { place, records } = study();
  const { participants } = place([row("Zebedee", "1", a!)], "salt");
  records.delete(`identity/${participants[0]!.id}/`);
  expect(place([row("Zebedee", "1", a!), row("Zebedee", "2", b!)], "other").participants).toEqual(
    participants,
  );
});

test("a video that arrives takes over the details of the trial that waited for it", () => {
  const { place } = study();
  place([row("P1", "1", "any", { attributes: { condition: "hard" }, feedbackMs: 700 })]);
  expect(place([row("P1", "1", a!)]).trials).toMatchObject([
    { footage: a, attributes: { condition: "hard" }, feedbackMs: 700 },
  ]);
});

test("cuts replace the whole recording, and naming the recording again does not bring it back", () => {
  const { place } = study();
  place([row("P1", "1", a!)]);
  const { trials } = place([row("P1", "1", part(0, 100)), row("P1", "2", part(100, 200))]);
  expect(trials.map((trial) => trial.footage)).toEqual([part(0, 100), part(100, 200)]);
  expect(place([row("P1", "1", a!)]).trials).toEqual(trials);
});

test("a coded trial that is cut differently is excluded, not lost, and comes back with its old times", () => {
  const begun = new Set<string>();
  const { place } = study({ begun });
  begun.add(place([row("P1", "1", part(0, 100))]).trials[0]!.id);
  expect(place([row("P1", "1", part(0, 150))]).trials.map((trial) => trial.exclusion)).toEqual([
    "Replaced by another cut",
    null,
  ]);
  expect(place([row("P1", "1", part(0, 100))]).trials).toMatchObject([
    { footage: part(0, 100), exclusion: null },
  ]);
});

test("a look at a recording covers the trials cut from it later, and no other", () => {
  const look = { coder: "lead", trial: recordingId(clips[0]!), participant: "p1", unblinded: [] };
  const { trials, looks } = study({ looks: [look] }).place([
    row("P1", "1", part(0, 100)),
    row("P1", "2", b!),
  ]);
  expect(looks.slice(1)).toEqual([{ ...look, trial: trials[0]!.id, unblinded: ["muted", "unmuted"] }]);
});

test("imports set an assumed consent, and after that only narrow it", () => {
  const level = fc.constantFrom(...CONSENT_LEVELS);
  fc.assert(
    fc.property(fc.array(level, { minLength: 1 }), (levels) => {
      const { place } = study();
      place([{ participant: "P1", trial: null }]);
      const placed = levels.map((consent) => place([{ participant: "P1", consent, trial: null }]));
      expect(placed.at(-1)!.participants[0]!.consent).toBe(CONSENT_LEVELS.find((it) => levels.includes(it)));
    }),
    { seed: 1 },
  );
});
