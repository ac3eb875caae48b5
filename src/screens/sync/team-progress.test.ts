import { expect, test } from "vitest";
import { newParticipant } from "../../study/records/participant";
import { newTrial } from "../../study/records/trial";
import { classroomProgress, videoProgress } from "./team-progress";

const at = (atMs, body) => ({ body, at: atMs, author: null, conflict: false });

test("a video coder's progress counts the finished passes of their own queue", () => {
  const child = newParticipant("P1");
  const trials = ["1", "2", "3"].map((name) =>
    newTrial(child.id, name, { clip: name, startMs: 0, endMs: 1 }),
  );
  const coders = [["a"], ["a", "b"], ["b"]];
  const assigned = trials.map(({ id }, index) => ({ trial: id, coders: coders[index] }));
  const assignments = [{ participant: child.id, trials: assigned }];
  const label = (trial, pass, stage) => ({ coder: "a", trial: trials[trial].id, pass, stage });
  const labels = [
    at(1, label(0, "muted", "finished")),
    at(2, label(0, "unmuted", "finished")),
    at(5, label(1, "muted", "draft")),
    at(3, label(2, "muted", "finished")),
  ];
  const sources = { study: "s", trials, participants: [child], assignments, gold: [] };
  expect(videoProgress(["a", "b"], sources, labels)).toMatchObject([
    { queued: 2, muted: 1, unmuted: 1, lastAtMs: 5 },
    { queued: 2, muted: 0, unmuted: 0, lastAtMs: null },
  ]);
});

test("an observer's progress leaves out practice and rows that were not coded", () => {
  const lessons = ["data", "practice", "qualification"].map((id) => ({
    id,
    purpose: id,
    coder: "a",
    ended: {},
  }));
  const rows = [
    at(1, { lesson: "data", outcome: "coded" }),
    at(2, { lesson: "data", outcome: "skipped" }),
    at(3, { lesson: "qualification", outcome: "coded" }),
    at(4, { lesson: "practice", outcome: "coded" }),
  ];
  expect(classroomProgress(["a"], lessons, rows)).toMatchObject([
    { lessons: 1, rounds: 1, open: 0, observations: 1, lastAtMs: 3 },
  ]);
});
