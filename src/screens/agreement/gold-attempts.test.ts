import { expect, test } from "vitest";
import { labelBy } from "../../../scripts/simulated-coding";
import { type Changes, commit } from "../../store/commit";
import { goldAnswerKind, goldSetKind, goldSubmissionKind } from "../../study/records/gold";
import { amendmentKind, labelKind, type Mark } from "../../study/records/label";
import { newParticipant, participantKind } from "../../study/records/participant";
import { newTrial, trialKind } from "../../study/records/trial";
import { enrolment, readGoldStandings } from "./gold-attempts";

const trials = [1, 2].map((number) =>
  newTrial("p", `${number}`, { clip: `c${number}`, startMs: 0, endMs: 1 }),
);
const answers = trials.map(({ id }) => ({
  set: "set",
  trial: id,
  participant: "p",
  marks: { smile: "present" as const },
  level: "not-uncertain",
}));

function smile(mark: Mark, trial: (typeof trials)[number], kind = labelKind) {
  return [labelBy("b", trial, { marks: { smile: mark } }), labelBy("b", trial, { pass: "unmuted" })].map(
    (label) => kind.put(label),
  );
}

/** A study with the coder entered. Each change returns their attempt after it. */
async function entered(study: string) {
  const change = async (changes: Changes) => {
    await commit({ study, author: null }, changes);
    return (await readGoldStandings(study))[0]!.attempts[0]!;
  };
  await change([
    participantKind.put(newParticipant("p")),
    goldSetKind.put({ id: "set", name: "Set", passMark: 0.8 }),
    ...trials.map((trial) => trialKind.put(trial)),
    ...answers.map((answer) => goldAnswerKind.put(answer)),
  ]);
  await change(() => enrolment(study, { id: "b", name: "BB" }, answers));
  return change;
}

test("no amendment, edit or exclusion raises a score", async () => {
  const change = await entered("fixed");
  await change([...smile("present", trials[0]!), ...smile("absent", trials[1]!)]);
  const finished = await change(smile("present", trials[1]!, amendmentKind));
  if (finished.stage !== "to-mark") throw new Error(`The attempt is at ${finished.stage}.`);
  const failed = { score: { cues: 2 / 3, verdict: "failed" } };
  expect(await change(finished.submissions.map((each) => goldSubmissionKind.put(each)))).toMatchObject(
    failed,
  );
  expect(await change(smile("present", trials[1]!))).toMatchObject(failed);
  expect(await change([trialKind.put({ ...trials[1]!, exclusion: "Too dark" })])).toMatchObject(failed);
});

test("a trial that is excluded before it is coded does not hold up the attempt", async () => {
  const change = await entered("excluded");
  expect(await change(smile("present", trials[0]!))).toMatchObject({
    stage: "coding",
    finished: 1,
    total: 2,
  });
  expect(await change([trialKind.put({ ...trials[1]!, exclusion: "Too dark" })])).toMatchObject({
    stage: "to-mark",
  });
});
