import type { Page } from "@playwright/test";
import { writeBundle } from "../../src/formats/bundle";
import { newStudy } from "../../src/study/new-study";
import type { Change } from "../../src/study/record-kind";
import { codebookKind } from "../../src/study/records/codebook";
import { newCoder } from "../../src/study/records/coder";
import type { Study } from "../../src/study/records/study";
import { makeRevision } from "../../src/study/revision";
import { importBundle, upload, type Upload } from "./bundles";
import { pickCoder } from "./study";

export const LEAD = newCoder("AA", "lead");

/** A bundle of first revisions. Of several changes to one entity, the last counts. */
export async function bundleOf(study: string, changes: readonly Change[]): Promise<Upload> {
  const lines = [...new Map(changes.map((change) => [change.entity, change])).values()].map(
    (change) => makeRevision({ ...change, study, parents: [], author: LEAD.id, device: "test", at: 0 }).line,
  );
  return upload("seed.cuebook", Buffer.from(await (await writeBundle({ study, lines })).arrayBuffer()));
}

/** Imports a study that holds the lead "AA", the default codebook and `changes`, and opens its Code tab. */
export async function seedStudy(
  page: Page,
  kind: Study["kind"],
  changes: readonly Change[],
  { as = LEAD.name, url = "./", id = "seeded" } = {},
): Promise<Study> {
  const study = { id, kind, title: `Test study ${id}`, simulated: true };
  // Two first versions of a codebook would be merged, so one among the changes takes the default's place.
  const isFirstCodebook = ({ entity }: Change) => entity.startsWith(codebookKind.entity(1));
  const defaults = newStudy(study, LEAD).filter(
    (it) => !(isFirstCodebook(it) && changes.some(isFirstCodebook)),
  );
  await importBundle(page, await bundleOf(id, [...defaults, ...changes]), url);
  await page.getByRole("link", { name: study.title }).click();
  await pickCoder(page, as);
  return study;
}
