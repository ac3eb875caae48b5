import { range } from "d3-array";
import { expect, test } from "vitest";
import { commit } from "../../store/commit";
import { newStudy } from "../../study/new-study";
import { newCoder } from "../../study/records/coder";
import { blankLabel, labelKind } from "../../study/records/label";
import { newParticipant, participantKind } from "../../study/records/participant";
import { newTrial, trialKind } from "../../study/records/trial";
import { DEFAULT_CHOICES } from "./choices";
import { videoAnalysis } from "./video-analysis";
import { readVideoData } from "./video-data";

test("a value that could not be read is quoted on the screen, and not in the report", async () => {
  const study = { id: crypto.randomUUID(), kind: "video", title: "Test", simulated: true } as const;
  const coder = newCoder("AA", "lead");
  const children = range(10).flatMap((index) => {
    const child = {
      ...newParticipant(`P${index}`),
      attributes: { age: index === 0 ? "born 12 March" : "4" },
    };
    const trial = newTrial(child.id, "1", null);
    const label = { ...blankLabel(coder.id, trial, "muted", 1), level: "uncertain" };
    return [participantKind.put(child), trialKind.put(trial), labelKind.put(label)];
  });
  await commit({ study: study.id, author: coder.id }, [...newStudy(study, coder), ...children]);
  const data = await readVideoData({ study, coder });
  const settings = (isLeaving) => videoAnalysis(data, DEFAULT_CHOICES, isLeaving).settings.join(" ");
  expect(settings(false)).toContain("1 trial with a value such as “born 12 March” could not be read");
  expect(settings(true)).toContain("1 trial could not be read");
  expect(settings(true)).not.toContain("March");
});
