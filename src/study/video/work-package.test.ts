import { expect, test } from "vitest";
import { studyKeyKind } from "../records/study-key";
import { CODER_KINDS } from "./label-history";
import { workPackage } from "./work-package";

test("a work package has all that locks a coder's labels, so a new device cannot reopen a muted pass", () => {
  const sources = { study: "s", trials: [], participants: [], assignments: [], gold: [] };
  const entities = workPackage("bb", sources, []);
  expect(entities).toEqual(expect.arrayContaining(CODER_KINDS.map((kind) => kind.entity("bb"))));
  for (const kind of CODER_KINDS) expect(entities).not.toContain(kind.entity());
});

test("a work package says that the study has a key, so that its machine does not make another", () => {
  const sources = { study: "s", trials: [], participants: [], assignments: [], gold: [] };
  expect(workPackage("bb", sources, [])).toContain(studyKeyKind.entity());
});
