import { expect, test } from "vitest";
import { differingFields } from "./conflict-fields";

const nameOf = (id: string) => (id === "smile" ? "Smile" : id);
const differences = (...bodies: unknown[]) =>
  differingFields(bodies, nameOf).map(({ name, values }) => [name, ...values]);
const smile = (id: string, onsetMs: number) => ({ id, cue: "smile", onsetMs, offsetMs: 2500 });

test("two labels differ in the coding screen's words", () => {
  expect(
    differences(
      { marks: { smile: "cannot-see" }, level: null, flagged: true, events: [], note: "same" },
      {
        marks: { smile: "present" },
        level: "sure",
        flagged: false,
        events: [smile("x", 1000)],
        note: "same",
      },
    ),
  ).toEqual([
    ["Smile", "cannot see or hear", "present"],
    ["Flagged", "Yes", "No"],
    ["Timed events", "", "0:01.000 to 0:02.500 Smile"],
    ["Overall label", "", "sure"],
  ]);
});

test("the ids and order of timed events are no difference", () => {
  const events = [smile("a", 0), smile("b", 1000)];
  expect(differences({ events }, { events: [smile("c", 1000), smile("d", 0)] })).toEqual([]);
});

test("notes that differ only at the end of a long text are told apart", () => {
  const [first, second] = ["a", "b"].map((end) => "x".repeat(400) + end);
  expect(differences({ note: first }, { note: second })).toEqual([["Note", first, second]]);
});

test("a column of the lab's own does not hide the field of the same name", () => {
  const attributes = { consent: "signed" };
  expect(differences({ consent: "none", attributes }, { consent: "public", attributes })).toEqual([
    ["Consent", "none", "public"],
  ]);
});

test("a deletion comes first", () => {
  expect(differences(null, { label: "Window" })).toEqual([
    ["Deleted", "Yes", "No"],
    ["Label", "", "Window"],
  ]);
});
