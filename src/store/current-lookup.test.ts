import fc from "fast-check";
import { expect, test } from "vitest";
import { randomId } from "../study/ids";
import { lookUpCurrent } from "./current-lookup";
import { database } from "./database";

const entities = fc.uniqueArray(
  fc.nat(300).map((number) => `kind/${number}/`),
  { maxLength: 200, size: "max" },
);

test("a look-up finds exactly the wanted entities that this study has", async () => {
  const property = fc.asyncProperty(entities, entities, async (stored, wanted) => {
    const study = randomId();
    const row = { study, version: 1, participant: null, body: {}, author: null, at: 0, heads: [] };
    await database.current.bulkPut(stored.map((entity) => ({ ...row, entity })));
    const found = await lookUpCurrent(study, wanted);
    expect([...found.keys()].sort()).toEqual(wanted.filter((entity) => stored.includes(entity)).sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
