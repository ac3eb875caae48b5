import fc from "fast-check";
import { expect, test } from "vitest";
import { labelKind } from "../records/label";
import { UNCERTAINTY_CODEBOOK as CODEBOOK } from "./codebook-preset";
import { markOf, withEdge, withEvent, withMark } from "./label-edits";
import { QueueProgress } from "./queue-progress";
import { amend, codebookFor, finish, isLocked, relabel, workingLabel } from "./two-pass";

const NO_WORK = { labels: { muted: null, unmuted: null }, amendment: null, heard: false, looked: false };
const place = (pass, trial = "t") => ({ coder: "c", trial, participant: "p", pass });
const blank = (pass, trial) => workingLabel(place(pass, trial), NO_WORK, CODEBOOK);
const done = (pass, trial) => finish(blank(pass, trial), "unclear", CODEBOOK);
const workWith = (muted, unmuted = null, more = {}) => ({ ...NO_WORK, labels: { muted, unmuted }, ...more });

const span = fc
  .tuple(fc.nat(40), fc.integer({ min: 1, max: 10 }))
  .map(([onsetMs, length]) => ({ onsetMs, offsetMs: onsetMs + length }));

test("finishing makes the pass's unmarked cues absent, and no other pass's", () => {
  const label = finish(withMark(blank("unmuted"), "filled-pause", "cannot-see"), "uncertain", CODEBOOK);
  expect(label.marks).toEqual({
    "filled-pause": "cannot-see",
    "frustrated-noise": "absent",
    "verbal-cues": "absent",
  });
  expect(markOf(withMark(label, "filled-pause", null), "filled-pause")).toBe("absent");
  expect(markOf(blank("muted"), "constructor")).toBeNull();
});

test("a muted label locks on hearing, even one just given", () => {
  const muted = done("muted");
  expect(isLocked("muted", workWith(muted), false)).toBe(false);
  expect(isLocked("muted", workWith(muted, null, { heard: true }), true)).toBe(true);
  expect(isLocked("muted", workWith(muted, blank("unmuted")), true)).toBe(true);
  expect(() => relabel(muted, workWith(muted, null, { heard: true }), true)).toThrow("locked");
});

test("a label on an open trial can be corrected only until its coder leaves the coding screen", () => {
  const both = workWith(done("muted"), done("unmuted"));
  const looked = workWith(done("muted"), null, { looked: true });
  expect([true, false].map((just) => isLocked("unmuted", both, just))).toEqual([false, true]);
  expect([true, false].map((just) => isLocked("muted", looked, just))).toEqual([false, true]);
});

test("a draft never replaces a finished label, and the unmuted pass never comes first", () => {
  expect(() => relabel(blank("muted"), workWith(done("muted")), true)).toThrow("finished");
  expect(() => relabel(blank("unmuted"), workWith(blank("muted")), false)).toThrow("not finished");
});

test("an amendment is shown in place of its label, and goes when it says the same", () => {
  const amendment = withMark(done("muted"), "smile", "present");
  const work = workWith(done("muted"), null, { amendment });
  expect(workingLabel(place("muted"), work, CODEBOOK)).toBe(amendment);
  expect(amend(amendment, work).body).toEqual(amendment);
  expect(amend(done("muted"), work).body).toBeNull();
});

test("a draft moves to the new codebook, and a finished label keeps its own", () => {
  const second = { ...CODEBOOK, version: 2, cues: CODEBOOK.cues.filter(({ id }) => id !== "smile") };
  const draft = withEvent(withMark(blank("muted"), "delay", "present"), {
    id: "e",
    cue: "smile",
    onsetMs: 0,
    offsetMs: 5,
  });
  expect(codebookFor(done("muted"), [CODEBOOK, second])).toBe(CODEBOOK);
  const moved = workingLabel(place("muted"), workWith(draft), codebookFor(draft, [CODEBOOK, second]));
  expect([moved.codebookVersion, moved.marks, moved.events]).toEqual([2, { delay: "present" }, []]);
});

test("a cue's events cover every moment that was timed, once", () => {
  const moments = (spans) =>
    spans.flatMap(({ onsetMs, offsetMs }) =>
      Array.from({ length: offsetMs - onsetMs }, (_, ms) => onsetMs + ms),
    );
  fc.assert(
    fc.property(fc.array(span, { minLength: 1 }), (spans) => {
      const label = spans.reduce(
        (it, timed, id) => withEvent(it, { id: String(id), cue: "smile", ...timed }),
        blank("muted"),
      );
      expect(moments(label.events)).toEqual([...new Set(moments(spans))].sort((a, b) => a - b));
      expect(labelKind.put(label).body.marks).toEqual({ smile: "present" });
      expect(withMark(label, "smile", "cannot-see").events).toEqual([]);
    }),
  );
});

test("a moved edge lands on its frame and leaves a span with a length", () => {
  fc.assert(
    fc.property(span, span, fc.constantFrom("onsetMs", "offsetMs"), (timed, frame, edge) => {
      const moved = withEdge(timed, edge, frame);
      expect(moved[edge]).toBe(frame[edge]);
      expect(moved.offsetMs).toBeGreaterThan(moved.onsetMs);
    }),
  );
});

test("from wherever a coder stopped, a pass visits each waiting trial once", () => {
  const stages = fc.array(fc.tuple(fc.nat(4), fc.nat()), { minLength: 1 });
  fc.assert(
    fc.property(stages, fc.constantFrom("muted", "unmuted"), (trials, pass) => {
      const queue = trials.map(([stage], index) => ({ id: `t${index}`, stage }));
      const labels = trials.flatMap(([stage, at], index) => {
        const id = `t${index}`;
        const muted = done("muted", id);
        const byStage = [
          [],
          [blank("muted", id)],
          [muted],
          [muted, blank("unmuted", id)],
          [muted, done("unmuted", id)],
        ];
        return byStage[stage].map((body) => ({ body, at }));
      });
      const progress = new QueueProgress(queue, [...labels, { body: done(pass, "not queued"), at: 0 }]);
      const visited = [];
      for (let trial = progress.resume(pass); trial; trial = progress.after(pass, trial.id)) {
        visited.push(trial.id);
        progress.finish(pass, trial.id);
      }
      const waiting = queue.filter(({ stage }) =>
        pass === "muted" ? stage < 2 : stage === 2 || stage === 3,
      );
      expect(visited).toHaveLength(waiting.length);
      expect(new Set(visited)).toEqual(new Set(waiting.map(({ id }) => id)));
      expect(progress.finishedCount("muted")).toBe(
        queue.filter(({ stage }) => pass === "muted" || stage >= 2).length,
      );
    }),
  );
});
