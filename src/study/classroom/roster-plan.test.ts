import { group, index } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { derivedCode } from "../child-codes";
import { resolve } from "../heads";
import { nameKey } from "../names";
import { identityKind } from "../records/identity";
import { newParticipant, participantKind } from "../records/participant";
import { classKind, newClass } from "../records/school-class";
import { seatKind } from "../records/seat";
import { makeRevision } from "../revision";
import { editStudent, removeSeats, studentsOf } from "./roster";
import { addStudent, plannedChanges, planRoster } from "./roster-plan";
import { rotationOf } from "./rotation";
import { reorderSeats } from "./seating";

const CLASS = newClass("7A").id;
const BLANK = { className: "7A", name: "", login: "", code: "", seat: "", hasConsent: null };
const entries = (...rows) =>
  rows.map((row, at) => ({ ...BLANK, line: at + 1, ...(typeof row === "string" ? { name: row } : row) }));

/** A device is the changes made on it so far. */
function rosterOf(device) {
  const latest = [...new Map(device.map((change) => [change.entity, change])).values()];
  const of = (name) => latest.filter(({ kind, body }) => kind === name && body).map(({ body }) => body);
  return {
    withdrawn: new Set(),
    classes: of("class"),
    seats: group(of("seat"), (seat) => seat.classId),
    participants: index(of("participant"), ({ id }) => id),
    identities: index(of("identity"), ({ participant }) => participant),
  };
}
const [KEY, OTHER_KEY] = ["BBBB-BBBB-BBBB-BBBB", "CCCC-CCCC-CCCC-CCCC"].map((secret) => ({
  check: secret[0],
  secret,
}));
const [IN_USE, OTHER_IN_USE] = [KEY, OTHER_KEY].map(({ check }) => ({ check, isRetired: false }));
const KEYRING = { study: "study", keys: [IN_USE], held: [KEY] };
const KEYLESS = { ...KEYRING, held: [OTHER_KEY] };
const pasteWith = (keyring, device, ...rows) => [
  ...device,
  ...plannedChanges(planRoster(rosterOf(device), keyring, entries(...rows), { keepsOrder: true })),
];
const paste = (device, ...rows) => pasteWith(KEYRING, device, ...rows);
const shared = (device) => device.filter(({ reach }) => reach === "shared");
const students = (device) => studentsOf(rosterOf(device), CLASS);
const seating = (device) => students(device).map(({ seat, name }) => `${seat.label} ${name}`);
const codes = (device) =>
  new Map(students(device).map((one) => [`${one.name}/${one.login}`, one.participant.code]));

function merged(...devices) {
  const revisions = devices.flatMap((changes, device) =>
    shared(changes).map((change) =>
      makeRevision({ ...change, study: "study", parents: [], author: null, device: String(device), at: 0 }),
    ),
  );
  return [...group(revisions, ({ entity }) => entity).values()].map(resolve);
}

// Few names, so that namesakes are common.
const children = fc.uniqueArray(
  fc.record({
    name: fc.constantFrom("Kid A", "Kid B", "Kid C", "Kid D", "Kid E"),
    login: fc.nat(99).map((n) => `user${n}`),
  }),
  { minLength: 1, maxLength: 8, selector: ({ login }) => login },
);

test("a list gives the same codes in any order, restores names on a second device, and adds nothing twice", () => {
  fc.assert(
    fc.property(children, (list) => {
      const first = paste([], ...list);
      expect(new Set(codes(first).values()).size).toBe(list.length);
      expect(codes(paste([], ...list.toReversed()))).toEqual(codes(first));
      expect(students(paste(shared(first), ...list.toReversed()))).toEqual(students(first));
      expect(students(paste(first, ...list.toReversed()))).toEqual(students(first));
      expect(JSON.stringify(shared(first))).not.toMatch(/kid |user\d/i);
    }),
    { seed: 1 },
  );
});

test("all that is shared and the class list name nobody without the study key", () => {
  fc.assert(
    fc.property(children, (list) => {
      const bundle = shared(paste([], ...list));
      const plan = planRoster(rosterOf(bundle), KEYLESS, entries(...list));
      expect(plan.students.filter(({ before }) => before)).toEqual([]);
      expect(plan.doubt).toBe("no key");
      expect(JSON.stringify(bundle)).not.toContain(KEY.secret);
    }),
    { seed: 4 },
  );
});

test("codes made before study keys, or with a key since replaced, still find their students", () => {
  const beforeKeys = { study: "study", keys: [], held: [{ check: "", secret: "study" }] };
  const replaced = {
    ...KEYRING,
    keys: [{ ...IN_USE, isRetired: true }, OTHER_IN_USE],
    held: [KEY, OTHER_KEY],
  };
  fc.assert(
    fc.property(children, fc.constantFrom(beforeKeys, KEYRING), (list, earlier) => {
      const first = pasteWith(earlier, [], ...list);
      const second = codes(pasteWith(replaced, shared(first), ...list, "Newcomer"));
      const newcomer = derivedCode(OTHER_KEY.secret, CLASS, "newcomer", "");
      expect(second).toEqual(new Map([...codes(first), ["Newcomer/", newcomer]]));
    }),
    { seed: 5 },
  );
});

test("a new name is doubted wherever the study may have that child under another code", () => {
  const doubt = (roster, keyring, row = "Kid") => planRoster(roster, keyring, entries(row)).doubt;
  const empty = rosterOf([]);
  const withdrawn = { ...empty, withdrawn: new Set(["someone"]) };
  const afterLoss = { ...KEYRING, keys: [IN_USE, { ...OTHER_IN_USE, isRetired: true }] };
  expect(doubt(empty, { ...KEYRING, keys: [] })).toBe("no key");
  expect(doubt(empty, { ...KEYRING, keys: [IN_USE, OTHER_IN_USE] })).toBe("no key");
  expect(doubt(withdrawn, afterLoss)).toBe("other key");
  const latecomer = shared(pasteWith(KEYLESS, [], "Kid"));
  expect(latecomer.filter(({ kind }) => kind === "study-key").map(({ body }) => body)).toEqual([
    afterLoss.keys[1],
  ]);
  expect(doubt(rosterOf(latecomer), afterLoss)).toBe("other key");
  const importedElsewhere = participantKind.put(newParticipant(derivedCode(KEY.secret, "", "kid")));
  expect(doubt(rosterOf([importedElsewhere]), KEYRING)).toBe("imported");
  expect([
    doubt(withdrawn, KEYRING),
    doubt(empty, afterLoss),
    doubt(empty, KEYLESS, { name: "Kid", code: "S1" }),
    doubt(rosterOf(shared(paste([], "Kid", "Other"))), KEYRING),
  ]).toEqual([null, null, null, null]);
});

test("seat numbers say nothing of a list's order, unless it is the seating order", () => {
  const list = ["A", "B", "C", "D", "E", "F"].map((name) => ({ name }));
  const withCodes = list.map((row, at) => ({ ...row, code: `S${(at * 5) % 6}` }));
  const seatsOf = (rows, options) =>
    planRoster(rosterOf([]), KEYRING, entries(...rows), options).students.map(({ after }) => after.name);
  const orders = fc
    .constantFrom(list, withCodes)
    .chain((rows) => fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: 6 })));
  fc.assert(
    fc.property(orders, ([rows, reordered]) => {
      expect(seatsOf(reordered)).toEqual(seatsOf(rows));
      expect(seatsOf(reordered, { keepsOrder: true })).toEqual(reordered.map(({ name }) => name));
    }),
    { seed: 6 },
  );
});

test("a roster finds a child whom an import added, and leaves them out once withdrawn", () => {
  const child = newParticipant(derivedCode(KEY.secret, "", "kid"));
  const seat = { classId: CLASS, participant: child.id, label: "1", position: 1 };
  const imported = [classKind.put(newClass("7A")), participantKind.put(child), seatKind.put(seat)];
  expect(codes(paste(imported, "Kid"))).toEqual(new Map([["Kid/", child.code]]));
  const byLogin = [...imported, identityKind.put({ participant: child.id, name: "kid", login: "" })];
  expect(codes(paste(byLogin, { name: "Alpha", login: "kid" }))).toEqual(
    new Map([["Alpha/kid", child.code]]),
  );
  expect(() => paste(imported, { name: "Kid", login: "a" }, { name: "Kid", login: "b" })).toThrow(
    "More than one",
  );
  const plan = planRoster({ ...rosterOf([]), withdrawn: new Set([child.id]) }, KEYRING, entries("Kid"));
  expect([plan.students, plan.withdrawn.length]).toEqual([[], 1]);
});

test("two devices' lists merge into one child for each name, with no conflict", () => {
  const names = fc.shuffledSubarray(["A", "B", "C", "D", "E", "F"], { minLength: 1 });
  fc.assert(
    fc.property(names, names, (here, there) => {
      const records = merged(paste([], ...here), paste([], ...there));
      expect(records.filter(({ conflict }) => conflict)).toEqual([]);
      expect(records.filter(({ shown }) => shown.kind === "seat")).toHaveLength(
        new Set([...here, ...there]).size,
      );
    }),
    { seed: 2 },
  );
});

test("a refusal on either device keeps the child out of the rotation after a merge", () => {
  for (const [elsewhere, conflicts] of [
    [null, 0],
    [true, 1],
  ]) {
    for (const name of ["A", "B", "C", "D"]) {
      const records = merged(
        paste([], { name, hasConsent: elsewhere }),
        paste([], { name, hasConsent: false }),
      );
      const of = (kind) =>
        records
          .filter(({ shown }) => shown.kind === kind)
          .map(({ shown, conflict }) => ({ ...shown, conflict }));
      expect(
        rotationOf(
          of("seat").map(({ body }) => body),
          of("participant"),
        ),
      ).toEqual([]);
      expect(records.filter(({ conflict }) => conflict)).toHaveLength(conflicts);
    }
  }
});

test("codes never change between releases, and differ by study and class", () => {
  expect(derivedCode("study", "class", nameKey("Alpha, Student"), "")).toMatchInlineSnapshot(`"RNFP-8RCH"`);
  const all = ["a", "b"].flatMap((study) =>
    ["a", "b"].map((classId) => derivedCode(study, classId, "name", "")),
  );
  expect(new Set(all).size).toBe(4);
  expect(nameKey("Alpha, Jr., Student")).toBe(nameKey("Student Alpha Jr"));
  expect(nameKey("Hà")).not.toBe(nameKey("Hạ"));
});

test("a later list corrects names, logins and consent, and erases nothing", () => {
  const first = paste(
    [],
    { name: "Kid Alpa", login: "a" },
    { name: "Kid B", login: "b", hasConsent: false },
    "Kid C",
  );
  const second = paste(
    first,
    { name: "Kid Alpha", login: "a" },
    { name: "Kid B", login: "b2" },
    "Kid C",
    "Kid D",
  );
  expect([...codes(second).keys()]).toEqual(["Kid Alpha/a", "Kid B/b2", "Kid C/", "Kid D/"]);
  expect([...codes(second).values()].slice(0, 3)).toEqual([...codes(first).values()]);
  expect(students(paste(second, "Kid B"))[1]).toMatchObject({
    login: "b2",
    participant: { consent: "none" },
  });
});

test("a reused login or study code never turns one child into another", () => {
  expect(
    students(paste(paste([], { name: "Alpha", login: "pc1" }), { name: "Beta", login: "pc1" })),
  ).toHaveLength(2);
  const coded = paste([], { name: "Alpha", code: "S1" });
  expect(() => paste(coded, { name: "Beta", code: "s1" })).toThrow("belongs to “Alpha”");
  expect(() => paste(paste([], "Alpha"), { name: "Alpha", code: "S1" })).toThrow("A code cannot change");
  expect(() => paste([], { code: "S1" }, { code: "s1" })).toThrow("Lines 1 and 2 both have the study code");
});

test("namesakes are told apart or refused, never guessed", () => {
  const [one, two] = [
    { name: "Kid", login: "k1" },
    { name: "Kid", login: "k2" },
  ];
  expect(() => paste([], "Kid", "kid")).toThrow("Lines 1 and 2 both say");
  expect(() => paste(paste([], "Kid"), one, two)).toThrow("More than one student is called “Kid”");
  expect(() => paste(paste([], one, two), "Kid")).toThrow("More than one student is called “Kid”");
  expect(() => addStudent(rosterOf(paste([], "Kid")), KEYRING, entries("kid")[0])).toThrow(
    "already in seat 1",
  );
  const oneByOne = paste(paste([], one), two);
  expect(students(oneByOne)).toHaveLength(2);
  expect(codes(paste(shared(oneByOne), two, one))).toEqual(codes(oneByOne));
});

test("a renamed student keeps their code when another child takes the old name", () => {
  const first = paste([], "Kid");
  const details = { name: "Kid B", login: "", seat: "1", hasConsent: null };
  const renamed = [...first, ...editStudent(rosterOf(first), students(first)[0].seat, details)];
  const both = codes(paste(renamed, "Kid", "Kid B"));
  expect(both.size).toBe(2);
  expect(both.get("Kid B/")).toBe(codes(first).get("Kid/"));
  expect(codes(paste(paste(renamed, "Kid", "Kid B"), "Kid"))).toEqual(both);
});

test("a removed student's name is forgotten unless lessons need it, and their refusal outlasts it", () => {
  const first = paste([], { name: "Kid", hasConsent: false });
  const without = (hasLessons) => [
    ...first,
    ...removeSeats(rosterOf(first), [students(first)[0].seat], hasLessons),
  ];
  expect([false, true].map((hasLessons) => rosterOf(without(hasLessons)).identities.size)).toEqual([0, 1]);
  expect(students(paste(without(false), "Kid"))[0].participant).toEqual(students(first)[0].participant);
});

test("seats run in their natural order until a class has a route of its own", () => {
  const first = paste([], { name: "A", seat: "B10" }, { name: "B", seat: "B2" });
  expect(seating(paste(first, { name: "C", seat: "A1" }))).toEqual(["A1 C", "B2 B", "B10 A"]);
  expect(seating(paste([], { name: "A", seat: "7" }, "B", { name: "C", seat: "2" }))).toEqual([
    "2 C",
    "7 A",
    "8 B",
  ]);

  const seats = students(first).map(({ seat }) => seat);
  const moves = reorderSeats(seats, [seats[1].participant], false).map((seat) => seatKind.put(seat));
  expect(seating(paste([...first, ...moves], { name: "C", seat: "A1" }))).toEqual(["B10 A", "B2 B", "A1 C"]);
});

test("a withdrawn student who is listed again is named and left out, under any code that they could have had", () => {
  fc.assert(
    fc.property(children, fc.nat(), (list, pick) => {
      // One at a time, so that namesakes have codes of both kinds.
      const device = list.reduce((before, child) => paste(before, child), []);
      const gone = students(device)[pick % students(device).length];
      const erased = device.filter(({ participant }) => participant !== gone.participant.id);
      const roster = { ...rosterOf(erased), withdrawn: new Set([gone.participant.id]) };
      const plan = planRoster(roster, KEYRING, entries(...list, "Newcomer"));
      expect(plan.withdrawn).toMatchObject([{ name: gone.name, login: gone.login }]);
      expect(plan.students.flatMap(({ before, after }) => (before ? [] : after.name))).toEqual(["Newcomer"]);
      expect(() => addStudent(roster, KEYRING, plan.withdrawn[0])).toThrow("was withdrawn");
      expect(addStudent(roster, KEYRING, { ...plan.withdrawn[0], name: `${gone.name} X` })).not.toEqual([]);
    }),
    { seed: 3 },
  );
});

test("a whole school is not taken for one class", () => {
  expect(() => paste([], ...Array.from({ length: 301 }, (_, at) => `Kid ${at}`))).toThrow("at most 300");
});
