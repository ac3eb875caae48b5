import { expect, test } from "vitest";
import { trialAdjudicationKind } from "../records/adjudication";
import { amendmentKind, labelKind } from "../records/label";
import { makeRevision } from "../revision";
import { UNCERTAINTY_CODEBOOK } from "./codebook-preset";
import { labelHistory } from "./label-history";

const onTrial = { trial: "t", participant: "p" };
const label = (coder, fields) => ({
  ...onTrial,
  coder,
  pass: "muted",
  codebookVersion: 1,
  stage: "finished",
  marks: { smile: "present" },
  level: "unclear",
  events: [],
  transcript: [],
  note: "",
  flagged: false,
  assisted: false,
  ...fields,
});
const revision = (author, at, change, ...parents) =>
  makeRevision({ ...change, study: "s", device: "d", author, at, parents: parents.map(({ id }) => id) });
const told = (...revisions) =>
  labelHistory(revisions, [UNCERTAINTY_CODEBOOK], (id) => id).map(
    ({ author, stage, change }) => `${author} | ${stage} | ${change}`,
  );

test("the history says who gave, amended and adjudicated each label", () => {
  const ruling = (decisions) =>
    trialAdjudicationKind.put({ ...onTrial, decisions, note: "", detailsFrom: null });
  const decided = revision("AA", 4, ruling([{ item: "cue:smile", value: "absent", seen: [] }]));
  expect(
    told(
      revision("BB", 1, labelKind.put(label("BB", {}))),
      revision("AA", 2, labelKind.put(label("CC", { marks: { smile: "absent" } }))),
      revision("BB", 3, amendmentKind.put(label("BB", { level: "uncertain" }))),
      decided,
      revision("AA", 5, ruling([]), decided),
    ),
  ).toEqual([
    "BB | Muted pass | Smile: present; Finished as Unclear",
    "AA | Muted pass of CC | Finished as Unclear",
    "BB | Muted pass, amended after hearing the sound | Changed to Uncertain",
    "AA | Adjudication | Smile: Absent",
    "AA | Adjudication | Smile: reopened",
  ]);
});

test("a clock that was set back does not change what a step did", () => {
  const first = revision("BB", 9, labelKind.put(label("BB", {})));
  const second = revision("BB", 1, labelKind.put(label("BB", { flagged: true })), first);
  expect(told(first, second)).toContain("BB | Muted pass | Flagged");
});
