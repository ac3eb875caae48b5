import { group, least } from "d3-array";
import * as z from "zod";
import { derivedId } from "../study/ids";
import { isPrivateColumn } from "../study/private-columns";
import type { Participant } from "../study/records/participant";
import type { ResponseStanding } from "../study/records/response-standing";
import { type NamedClip, type TrialRow, wholeClip } from "../study/video/trial-rows";
import { findColumn } from "./columns";
import { checkErrorCells } from "./error-cells";
import { readJson } from "./json";
import { checkSize, DOCUMENT_LIMIT } from "./limits";
import { parseLookitName } from "./lookit-name";
import { readTable } from "./table";

/** All that is read of a response. Names, birthdates and global ids never get this far. */
export interface LookitResponse {
  uuid: string;
  created: string;
  child: string;
  /** Why its videos must not be used, if they must not. */
  unusable: "Withdrawn" | "Preview" | "Consent not accepted" | null;
  consent: Participant["consent"];
  ageDays: string;
  gender: string;
  conditions: [name: string, value: string][];
  /** Ids of the videos that it says were recorded. The overview CSV has none. */
  videos: string[];
}

export interface LookitJoin {
  rows: TrialRow[];
  missing: number;
  /** Fingerprints of the clips of unusable responses, each with the reason. */
  leftOut: [fingerprint: string, reason: string][];
  /** Every response of the export, and why its videos must not be used. */
  responses: ResponseStanding[];
  /** How many Lookit videos have no response in the export. */
  unmatched: number;
}

const CONSENTS = ["private", "scientific", "public"] as const;
const NOT_LOOKIT = "Download the responses from Lookit as JSON, or as the response overview CSV.";

/** Reads Lookit's JSON of one or all responses, or its overview CSV. */
export async function readLookit(file: Blob): Promise<LookitResponse[]> {
  const isJson = /^\s*[[{]/.test(await file.slice(0, 1000).text());
  return isJson ? readResponses(file) : readOverview(file);
}

/** One participant a child, however many responses they have, and one trial a video. */
export function joinLookit(
  responses: readonly LookitResponse[],
  clips: readonly NamedClip[],
  known: readonly ResponseStanding[] = [],
): LookitJoin {
  const videos = clips.flatMap((clip) => {
    const name = parseLookitName(clip.fileName);
    return name && !name.isConsent ? { clip, ...name } : [];
  });
  const videosOf = group(videos, (video) => video.response);
  // A withdrawal stands, even if an older export comes with or after the one that told of it.
  const withdrawn = new Set(
    [...known, ...responses].filter(({ unusable }) => unusable === "Withdrawn").map(({ uuid }) => uuid),
  );
  const distinct = new Map(
    responses.map((it): [string, LookitResponse] => [
      it.uuid,
      withdrawn.has(it.uuid) ? { ...it, unusable: "Withdrawn" } : it,
    ]),
  );
  const usable = [...distinct.values()]
    .filter((it) => !it.unusable)
    .sort((a, b) => a.created.localeCompare(b.created) || Number(a.ageDays) - Number(b.ageDays));
  const spellings = group(new Set(usable.map(({ child }) => child)), (child) => child.toLowerCase());

  const rows = [...group(usable, (response) => response.child)].flatMap(([child, visits]) => {
    // Lookit's ids differ by letter case, and study codes do not.
    const clashes = (spellings.get(child.toLowerCase())?.length ?? 0) > 1;
    const about = {
      participant: clashes ? `${child}-${derivedId(child).slice(0, 4)}` : child,
      consent: least(visits, (visit) => CONSENTS.findIndex((level) => level === visit.consent))?.consent,
      participantAttributes: filled([
        ["age_days", visits[0]?.ageDays ?? ""],
        ["gender", visits[0]?.gender ?? ""],
      ]),
    };
    return visits.flatMap((visit, index): TrialRow[] => {
      const attributes = filled([
        ...visit.conditions,
        ["age_days", visit.ageDays],
        ["session", String(index + 1)],
      ]);
      const present = videosOf.get(visit.uuid) ?? [];
      const absent = visit.videos
        .flatMap((id) => parseLookitName(id) ?? [])
        .filter((it) => !it.isConsent && !present.some(({ recording }) => recording === it.recording));
      return [
        ...present.map(({ frame, clip }) => ({ name: frame, footage: wholeClip(clip), attributes })),
        ...absent.map(({ frame }) => ({ name: frame, footage: "missing" as const, attributes })),
      ].map((trial) => ({ ...about, trial }));
    });
  });
  return {
    rows,
    missing: rows.filter(({ trial }) => trial?.footage === "missing").length,
    leftOut: videos.flatMap(({ clip, response }): LookitJoin["leftOut"] => {
      const reason = distinct.get(response)?.unusable;
      return reason ? [[clip.fingerprint, reason]] : [];
    }),
    responses: Array.from(distinct.values(), ({ uuid, unusable }) => ({ uuid, unusable })),
    unmatched: videos.filter(({ response }) => !distinct.has(response)).length,
  };
}

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String).catch("");
const frame = z
  .object({ videoId: text, videoList: z.array(text).catch([]) })
  .catch({ videoId: "", videoList: [] });
const responseSchema = z.object({
  response: z.object({
    uuid: z.string().min(1),
    date_created: text,
    withdrawn: text,
    is_preview: text,
    video_privacy: text,
    conditions: z.unknown().optional(),
  }),
  consent: z.object({ ruling: text }).catch({ ruling: "" }),
  child: z.object({ hashed_id: z.string().min(1), age_rounded: text, gender: text }),
  exp_data: z.record(z.string(), frame).catch({}),
});

async function readResponses(file: Blob): Promise<LookitResponse[]> {
  checkSize(file.size, DOCUMENT_LIMIT);
  const document = readJson(await file.text(), z.unknown(), "a Lookit export");
  return [document].flat().map((item, index) => {
    const { data, error } = responseSchema.safeParse(item);
    if (!data) {
      throw new Error(
        `Response ${index + 1} has no “${error.issues[0]?.path.join(".") || "response"}”. ${NOT_LOOKIT}`,
      );
    }
    const { response, consent, child } = data;
    const videos = Object.values(data.exp_data).flatMap((it) =>
      it.videoList.length > 0 ? it.videoList : it.videoId,
    );
    return toResponse({ ...response, ...consent, ...child }, conditionsOf(response.conditions), [
      ...new Set(videos),
    ]);
  });
}

/** Lookit gives them by frame, as an object or a list. Only plain values are kept. */
function conditionsOf(conditions: unknown): [string, string][] {
  const frames = z
    .union([z.array(z.unknown()), z.record(z.string(), z.unknown())])
    .catch([])
    .parse(conditions);
  return Object.entries(frames).flatMap(([key, values]) => {
    const { frameName = key, ...plain } = z.record(z.string(), text).catch({}).parse(values);
    return Object.entries(plain).map(([name, value]): [string, string] => [`${frameName}.${name}`, value]);
  });
}

const OVERVIEW_COLUMNS = {
  uuid: "response__uuid",
  date_created: "response__date_created",
  withdrawn: "response__withdrawn",
  is_preview: "response__is_preview",
  video_privacy: "response__video_privacy",
  ruling: "consent__ruling",
  hashed_id: "child__hashed_id",
  age_rounded: "child__age_rounded",
  gender: "child__gender",
};

type Fields = Record<keyof typeof OVERVIEW_COLUMNS, string>;

async function readOverview(file: Blob): Promise<LookitResponse[]> {
  const { header, rows } = await readTable(file, {
    header: (cells) => findColumn(cells, [OVERVIEW_COLUMNS.uuid]) >= 0,
  });
  const columns = Object.entries(OVERVIEW_COLUMNS).map(([field, name]) => ({
    field,
    name,
    at: findColumn(header, [name]),
  }));
  const needed = columns.filter(({ field }) => ["uuid", "hashed_id", "withdrawn"].includes(field));
  const absent = needed.find(({ at }) => at < 0);
  if (absent) throw new Error(`The table has no “${absent.name}” column. ${NOT_LOOKIT}`);
  const conditionNames = header.map((name) => /^response_+conditions[._]+(.+)/i.exec(name)?.[1]);
  const conditionColumns = conditionNames.flatMap((name, at) => (name ? at : []));
  checkErrorCells({ header, rows }, { facts: [...columns.map(({ at }) => at), ...conditionColumns] });
  return rows.map(({ line, cells }) => {
    const fields = Object.fromEntries(columns.map(({ field, at }) => [field, cells[at] ?? ""])) as Fields;
    if (!fields.uuid || !fields.hashed_id)
      throw new Error(`Line ${line} has no response UUID or no hashed child id.`);
    const conditions = conditionNames.flatMap((name, at): [string, string][] =>
      name ? [[name, cells[at] ?? ""]] : [],
    );
    return toResponse(fields, conditions, []);
  });
}

function toResponse(fields: Fields, conditions: [string, string][], videos: string[]): LookitResponse {
  return {
    uuid: fields.uuid.toLowerCase(),
    // A spreadsheet may have rewritten it day or month first, which does not sort. Age then gives the order.
    created: /^\d{4}\D/.test(fields.date_created) ? fields.date_created : "",
    child: fields.hashed_id,
    unusable: whyUnusable(fields),
    consent: CONSENTS.find((level) => level === fields.video_privacy.toLowerCase()) ?? "private",
    ageDays: fields.age_rounded,
    gender: fields.gender,
    conditions: conditions.filter(([name, value]) => !isPrivateColumn(name, [value])),
    videos,
  };
}

function whyUnusable({ withdrawn, is_preview, ruling, uuid }: Fields): LookitResponse["unusable"] {
  const isSet = (flag: string): boolean => {
    if (/^(true|t|yes|y|1)$/i.test(flag)) return true;
    if (/^(false|f|no|n|0|none|null|n\/?a|)$/i.test(flag)) return false;
    throw new Error(`Response ${uuid} has “${flag}” where True or False belongs. ${NOT_LOOKIT}`);
  };
  if (isSet(withdrawn)) return "Withdrawn";
  if (isSet(is_preview)) return "Preview";
  return /^(accepted|)$/i.test(ruling) ? null : "Consent not accepted";
}

function filled(entries: [string, string][]): Record<string, string> {
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}
