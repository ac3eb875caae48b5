import { groups, sum } from "d3-array";
import * as z from "zod";
import { type Annotation, type AnnotationFile, newAnnotationFile } from "../study/exchange/annotation";
import { addBorisEvents, type BorisEvent, DEFAULT_DIMENSION, fileNameOf } from "./boris-events";
import { readJson } from "./json";
import { secondsToMs } from "./numbers";
import { layOutTiers, type Timed } from "./tiers";

const projectSchema = z.object({
  behaviors_conf: z.record(
    z.string(),
    z.object({ code: z.string(), type: z.string(), category: z.string().optional() }),
  ),
  observations: z.record(
    z.string(),
    z.object({
      // Each is checked as it is read. A schema would copy them all.
      events: z.custom<unknown[]>(Array.isArray, "Expected a list"),
      // A live observation has an empty list in place of its players.
      file: z.record(z.string(), z.array(z.string())).catch({}),
      media_info: z.object({ length: z.record(z.string(), z.number()) }).catch({ length: {} }),
      independent_variables: z.object({ coder: z.string() }).catch({ coder: "" }),
    }),
  ),
});

/** Seconds, subject, code, modifiers and comment. Newer files add a frame number. */
const eventSchema = z.tuple(
  [z.number().min(-1e10).max(1e10), z.string(), z.string(), z.string(), z.string()],
  z.unknown(),
);

/** An observation is a source, a subject is a participant, and a behaviour's category is its dimension. */
export function readBorisProject(text: string): AnnotationFile {
  const project = readJson(withoutNaN(text), projectSchema, "a BORIS project");
  const file = newAnnotationFile("BORIS project");
  const behaviours = new Map(
    Object.values(project.behaviors_conf).map((behaviour) => [behaviour.code, behaviour]),
  );
  for (const [source, observation] of Object.entries(project.observations)) {
    const media = observation.file["1"] ?? [];
    const durationMs = secondsToMs(sum(media, (path) => observation.media_info.length[path]));
    file.sources.set(source, {
      media: media.length === 1 ? fileNameOf(media[0] ?? "") : undefined,
      durationMs,
    });
    const events = observation.events.flatMap((fields, index): BorisEvent[] => {
      const event = eventSchema.safeParse(fields).data;
      // The largest projects fit in memory only if each event is let go once it has been read.
      observation.events[index] = null;
      const behaviour = event && behaviours.get(event[2]);
      if (!event || !behaviour) {
        const fault = event
          ? `has the code “${event[2]}”, which is not in the ethogram`
          : "has no time or no code";
        file.problems.push({ line: 0, text: `Event ${index + 1} of “${source}” ${fault}.` });
        return [];
      }
      const [seconds, subject, code, modifiers, comment] = event;
      const role = /state/i.test(behaviour.type) ? "either" : "point";
      const category = behaviour.category ?? "";
      return [
        { line: 0, source, timeMs: secondsToMs(seconds), subject, code, category, modifiers, comment, role },
      ];
    });
    const before = file.annotations.length;
    addBorisEvents(file, events);
    for (const added of file.annotations.slice(before)) {
      added.coder = observation.independent_variables.coder;
      added.source = source.replace(` (${added.coder})`, "");
      added.code = plainCode(added.code, added.dimension);
    }
  }
  return file;
}

/** One observation for each source and coder. They are "live", so BORIS opens them without the videos. */
export function writeBorisProject(annotations: readonly Annotation[], name: string, date: Date): string {
  const stamp = date.toISOString().slice(0, 19);
  const behaviours = new Map<string, { code: string; type: string; category: string }>();
  const recordings = groups(annotations, ({ source, coder }) => (coder ? `${source} (${coder})` : source));
  const observations = recordings.map(([id, members]) => {
    const events = groups(members, ({ code }) => code)
      .flatMap(([, sameCode]) => lanes(sameCode))
      .flatMap(({ code, each }) => {
        const isPoint = each.onsetMs === each.offsetMs;
        const category = each.dimension === DEFAULT_DIMENSION ? "" : each.dimension;
        behaviours.set(code, { code, type: isPoint ? "Point event" : "State event", category });
        const press = (ms: number, comment: string) =>
          [ms / 1000, each.participant, code, "", comment] as const;
        return isPoint
          ? [press(each.onsetMs, each.note)]
          : [press(each.onsetMs, each.note), press(each.offsetMs, "")];
      })
      .sort((a, b) => a[0] - b[0]);
    const variables = { coder: members[0]?.coder ?? "" };
    const settings = {
      type: "LIVE",
      date: stamp,
      description: "",
      file: [],
      "time offset": 0,
      scan_sampling_time: 0,
    };
    return [id, { ...settings, independent_variables: variables, events }];
  });
  const subjects = [...new Set(annotations.map(({ participant }) => participant))].filter(Boolean);
  const unset = { key: "", description: "", modifiers: {}, excluded: "", "coding map": "" };
  return JSON.stringify({
    project_format_version: "7.0",
    project_name: name,
    project_date: stamp,
    project_description: "",
    time_format: "hh:mm:ss",
    subjects_conf: numbered(subjects.map((subject) => ({ key: "", name: subject, description: "" }))),
    behaviors_conf: numbered([...behaviours.values()].map((behaviour) => ({ ...unset, ...behaviour }))),
    behavioral_categories: [...new Set([...behaviours.values()].map(({ category }) => category))].filter(
      Boolean,
    ),
    independent_variables: numbered([
      { label: "coder", description: "", type: "text", "default value": "", "possible values": "" },
    ]),
    observations: Object.fromEntries(observations),
    coding_map: {},
    behaviors_coding_map: [],
    converters: {},
  });
}

/**
 * A BORIS behaviour has one category and one type, and cannot overlap itself. So its name carries the dimension,
 * and a point or an overlapping state gets a behaviour of its own: "Smile", "Delay: absent", "Smile [2]".
 */
function lanes(sameCode: Annotation[]): { code: string; each: Timed }[] {
  const uses = new Map<string, number>();
  return layOutTiers(sameCode).flatMap(({ dimension, participant, isPoints, annotations }) => {
    const key = JSON.stringify([dimension, participant, isPoints]);
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    const lane = isPoints ? " [point]" : use > 1 ? ` [${use}]` : "";
    return annotations.map((each) => ({
      each,
      code: `${each.code === dimension ? "" : `${dimension}: `}${each.code}${lane}`,
    }));
  });
}

/** BORIS is written in Python, whose JSON has NaN and Infinity where a number is unknown. */
function withoutNaN(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replaceAll(
    /("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity/g,
    (_, quoted?: string) => quoted ?? "null",
  );
}

function plainCode(code: string, dimension: string): string {
  const bare = code.replace(/ \[(point|\d+)\]$/, "");
  if (bare === dimension) return bare;
  return bare.startsWith(`${dimension}: `) ? bare.slice(dimension.length + 2) : code;
}

function numbered<Item>(items: Item[]): Record<string, Item> {
  return Object.fromEntries(items.entries());
}
