import { expect, test } from "vitest";
import { schemeKind } from "../records/scheme";
import { schemeVersions } from "../versions";
import { blankCode, blankDimension, draftOf, nextScheme } from "./scheme-editing";
import { DEFAULT_SCHEME, SCHEME_PRESETS } from "./scheme-presets";

function edited(versions, edit) {
  const draft = draftOf(versions.at(-1), "study");
  edit(draft[0].codes, draft);
  return [...versions, nextScheme(versions, draft)];
}
const code = (name, short = "NEW") => ({ ...blankCode(), name, short });
const idOf = (versions, name) => versions.at(-1).dimensions[0].codes.find((each) => each.name === name).id;

test("a draft that changes nothing makes no version", () => {
  expect(edited([DEFAULT_SCHEME], (codes) => codes.push(blankCode()))[1]).toBeNull();
  expect(nextScheme([DEFAULT_SCHEME], draftOf(DEFAULT_SCHEME, "preset"))).toBeNull();
});

test("an id outlives renaming, and is never given to another code", () => {
  const renamed = edited([DEFAULT_SCHEME], (codes) => (codes[2].name = "Weary"));
  expect([renamed[1].version, idOf(renamed, "Weary")]).toEqual([2, "bored"]);
  const replaced = edited(renamed, (codes) => codes.splice(2, 1, code("Bored")));
  expect(idOf(replaced, "Bored")).toBe("bored-2");
  expect(idOf([nextScheme(replaced, draftOf(SCHEME_PRESETS[1].scheme, "preset"))], "Bored")).toBe("bored-2");
});

test("a code that comes back gets its old id", () => {
  const without = edited([DEFAULT_SCHEME], (codes) => codes.pop());
  expect(
    idOf(
      edited(without, (codes) => codes.push(code("anxious"))),
      "anxious",
    ),
  ).toBe("anxious");
});

test("any name makes an id that is safe as a key", () => {
  const names = ["constructor", "__proto__", "!!", "$$"];
  const versions = edited([DEFAULT_SCHEME], (codes) =>
    codes.push(...names.map((name, at) => code(name, `N${at}`))),
  );
  expect(names.map((name) => idOf(versions, name))).toEqual(["constructor-2", "proto", "code", "code-2"]);
});

test.each([
  [(codes) => codes.push(code("bored")), "has the name “bored”"],
  [(codes) => codes.push(code("Calm", "bor")), "has the short label “bor”"],
  [(codes) => codes.push(code("Unsure", "?")), "every dimension has it already"],
  [(codes) => codes.splice(0), "Affect needs at least one code"],
  [(_, dimensions) => dimensions.push(blankDimension()), "Every dimension needs a name"],
])("faulty draft %# is refused by name", (edit, message) => {
  expect(() => edited([DEFAULT_SCHEME], edit)).toThrow(message);
});

test("a version that two devices saved keeps the codes of both, and the next follows it", () => {
  const saved = ["Sleepy", "Curious"].map((name) => {
    const draft = draftOf(DEFAULT_SCHEME, "study");
    draft[0]!.codes.push({ key: name, id: null, name, short: name.slice(0, 3), definition: "" });
    return nextScheme([DEFAULT_SCHEME], draft)!;
  });
  expect(new Set(saved.map((scheme) => schemeKind.put(scheme).entity)).size).toBe(2);
  const versions = schemeVersions([DEFAULT_SCHEME, ...saved]);
  const ids = versions[1]!.dimensions[0]!.codes.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(["bored", "sleepy", "curious"]));
  expect(nextScheme(versions, draftOf(DEFAULT_SCHEME, "study"))?.version).toBe(3);
});
