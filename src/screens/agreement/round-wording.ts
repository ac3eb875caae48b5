import { formatAgainst } from "../../stats/criterion";
import { formatInterval } from "../../stats/estimate";
import type { Mismatch, Round } from "../../study/agreement/rounds";
import type { AgreementSettings } from "../../study/records/agreement-settings";
import type { Tone } from "../../ui/notice";
import { calendarDate } from "../../ui/wording";
import type { Figure, RoundVerdict } from "./round-result";

export const VERDICTS: Record<RoundVerdict, { words: string; tone: Tone }> = {
  meets: { words: "Meets the criterion", tone: "success" },
  below: { words: "Below the criterion", tone: "error" },
  "too-few": { words: "Too few pairs", tone: "warning" },
  practice: { words: "Practice, which does not count", tone: "info" },
  undefined: { words: "Kappa is undefined", tone: "warning" },
};

export const MISMATCHES: Record<Mismatch, string> = {
  skipped: "Skipped it",
  absent: "Marked the student absent",
  "timed-out": "Ran out of time",
  "screen-off": "Had the screen off",
  "other-student": "Was on another student",
  "no-row": "Has no observation to match",
};

export function roundTitle({ number }: Pick<Round, "number">): string {
  return number === null ? "Unpaired lessons" : `Round ${number}`;
}

export function roundDate({ date }: Pick<Round, "date">): string {
  return date === null ? "an unknown date" : calendarDate(date);
}

export function kappaText({ kappa }: Figure, { criterion }: Pick<AgreementSettings, "criterion">): string {
  return formatAgainst(kappa, criterion);
}

export function intervalText({ kappa }: Figure): string {
  return kappa.kind === "value" && kappa.se > 0 ? formatInterval(kappa) : "none";
}

/** Why a figure has no value or no interval. */
export function caveat({ kappa }: Figure): string | null {
  if (kappa.kind === "undefined") return kappa.reason;
  return kappa.se > 0
    ? null
    : "There is no interval where agreement is perfect or one observer used a single code.";
}
