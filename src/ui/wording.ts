/** "1 trial", "2,040 trials". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function dateAndTime(epochMs: number): string {
  return new Date(epochMs).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** "2027-01-04" as "4 Jan 2027", the same day in every time zone. */
export function calendarDate(isoDate: string): string {
  return new Date(isoDate).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });
}

/** A share from 0 to 1 as "42%". */
export function percent(share: number, digits = 0): string {
  return `${(share * 100).toFixed(digits)}%`;
}

/** A time in a video as "1:02.345", or "1:02:03.456" from an hour on. */
export function timecode(timeMs: number): string {
  return new Date(Math.round(timeMs))
    .toISOString()
    .slice(11, -1)
    .replace(/^(00:0|00:|0)/, "");
}

/** Rounding must not turn a model's guess into a certainty. */
export function formatProbability(share: number | null): string {
  if (share === null || share < 0.01) return "<1%";
  return share > 0.99 ? ">99%" : percent(share);
}
