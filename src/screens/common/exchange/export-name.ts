import type { Study } from "../../../study/records/study";

/** A file name such as "fractions-observations-2027-03-14-0905.csv". */
export function exportName(study: Study, what: string, extension: string): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const words = [study.title.slice(0, 50), study.simulated ? "simulated" : "", what].join(" ").toLowerCase();
  const parts = words.match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${[...parts, local.slice(0, 10), local.slice(11, 16).replace(":", "")].join("-")}.${extension}`;
}
