import { DEFAULT_SETTINGS, testTrialCount } from "../../../study/dot-task/settings";
import { type DotTaskSettings, dotTaskSettingsKind } from "../../../study/records/dot-task";
import { counted } from "../../../ui/wording";
import { useRecord } from "../session";

const USUAL_ANSWER_MS = 2000;

export function useDotTaskSettings(): DotTaskSettings {
  return useRecord(dotTaskSettingsKind)?.body ?? DEFAULT_SETTINGS;
}

/** "4 practice trials and 30 test trials, about 4 minutes". */
export function taskLength(settings: DotTaskSettings): string {
  const { practiceTrials } = settings;
  const tests = testTrialCount(settings);
  const minutes = counted(Math.ceil(usualTaskMs(settings) / 60_000), "minute");
  const practice = practiceTrials > 0 ? `${counted(practiceTrials, "practice trial")} and ` : "";
  return `${practice}${counted(tests, "test trial")}, about ${minutes}`;
}

export function usualTaskMs(settings: DotTaskSettings): number {
  const { practiceTrials, gapMs, displayMs, afterAnswerMs } = settings;
  return (practiceTrials + testTrialCount(settings)) * (gapMs + displayMs + USUAL_ANSWER_MS + afterAnswerMs);
}
