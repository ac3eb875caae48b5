import { bisectLeft, bisectRight, group, sort } from "d3-array";
import { variableName } from "../study/exchange/data-table";
import type { LogEvents, LogSource } from "../study/records/software-log";
import { summaryOf } from "./posture-features";

interface LoggedEvent {
  type: string;
  values: (number | null)[];
  /** The position of each of the study's measures in `values`, or -1. */
  places: number[];
}

interface Activity {
  timesMs: number[];
  events: LoggedEvent[];
}

/** A student with no event this near a window was not being logged, which is different from being idle. */
const LOGGED_WITHIN_MS = 3_600_000;
const STATISTICS = ["sum", "mean", "median", "sd", "change"];

/** Every log of a study, by student, on the observers' clock. */
export class Interaction {
  readonly names: string[];
  readonly #types: string[];
  readonly #measures: string[];
  readonly #activity: Map<string, Activity>;

  constructor(sources: readonly LogSource[], logs: readonly LogEvents[]) {
    const offsets = new Map(sources.map(({ id, offsetMs }) => [id, offsetMs]));
    const known = logs.filter(({ source }) => offsets.has(source));
    this.#types = sort(new Set(known.flatMap(({ typeNames }) => typeNames.map(variableName))));
    this.#measures = sort(
      new Set(known.flatMap(({ measures }) => measures.map(({ name }) => variableName(name)))),
    );
    this.names = [
      "log_events",
      ...this.#types.map((type) => `log_count_${type}`),
      ...this.#measures.flatMap((measure) => STATISTICS.map((statistic) => `log_${statistic}_${measure}`)),
    ];
    this.#activity = new Map(
      [...group(known, ({ participant }) => participant)].map(([id, own]) => [
        id,
        this.#merged(own, offsets),
      ]),
    );
  }

  timesMs(participant: string): readonly number[] {
    return this.#activity.get(participant)?.timesMs ?? [];
  }

  isActive(participant: string, fromMs: number, toMs: number): boolean {
    const timesMs = this.timesMs(participant);
    return bisectLeft(timesMs, fromMs) < bisectRight(timesMs, toMs);
  }

  /** The features, by name, of the events after `startMs` and up to `endMs`. None where the student was not being logged. */
  features(participant: string, startMs: number, endMs: number): Map<string, number> {
    const { timesMs = [], events = [] } = this.#activity.get(participant) ?? {};
    if (!this.isActive(participant, endMs - LOGGED_WITHIN_MS, endMs + LOGGED_WITHIN_MS)) return new Map();
    const inWindow = events.slice(bisectRight(timesMs, startMs), bisectRight(timesMs, endMs));
    const byType = group(inWindow, ({ type }) => type);
    const values = [
      inWindow.length,
      ...this.#types.map((type) => byType.get(type)?.length ?? 0),
      ...this.#measures.flatMap((_, measure) => {
        const found = Float64Array.from(
          inWindow.flatMap((event) => event.values[event.places[measure]!] ?? []),
        );
        const { sum, mean, median, variance } = summaryOf(found);
        return [sum || 0, mean, median, Math.sqrt(variance), found.at(-1)! - found[0]!];
      }),
    ];
    return new Map(this.names.map((name, at) => [name, values[at]!]));
  }

  /** Two exports often overlap, so an event whose time and type an earlier log has is not counted again. */
  #merged(logs: readonly LogEvents[], offsets: ReadonlyMap<string, number>): Activity {
    const seen = new Set<string>();
    const all = logs.flatMap(({ source, timesMs, typeNames, types, measures }) => {
      const names = typeNames.map(variableName);
      const places = this.#measures.map((measure) =>
        measures.findIndex(({ name }) => variableName(name) === measure),
      );
      const own = timesMs.map((timeMs, at) => ({
        timeMs: timeMs + offsets.get(source)!,
        type: names[types[at]!]!,
        values: measures.map(({ values }) => values[at] ?? null),
        places,
      }));
      if (logs.length === 1) return own;
      const fresh = own.filter(({ timeMs, type }) => !seen.has(`${timeMs}/${type}`));
      for (const { timeMs, type } of fresh) seen.add(`${timeMs}/${type}`);
      return fresh;
    });
    const events = all.sort((a, b) => a.timeMs - b.timeMs);
    return { timesMs: events.map(({ timeMs }) => timeMs), events };
  }
}
