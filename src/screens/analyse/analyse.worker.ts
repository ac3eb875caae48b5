import { expose } from "comlink";
import { type ListedUnits, MOST_UNITS } from "../common/reliability/listed-units";
import type { Session } from "../common/session";
import type { Analysis } from "./analysis";
import type { Case, Run } from "./cases";
import type { Choices, PageId } from "./choices";
import { classroomAnalysis } from "./classroom-analysis";
import { type ClassroomData, readClassroomData } from "./classroom-data";
import { type Figure, numbered, type ReportSection } from "./figure";
import { reportSections } from "./report-content";
import { videoAnalysis } from "./video-analysis";
import { readVideoData, type VideoData } from "./video-data";

export interface PageRequest {
  session: Session;
  /** Differs whenever the study has changed. */
  stamp: string;
  page: PageId;
  choices: Choices;
}

export type Page = Pick<Analysis, "isEmpty" | "menus" | "basis"> & {
  request: PageRequest;
  figures: Figure[];
};

type OnProgress = (share: number) => void;

// Reading a large study takes longer than any page, so it is kept until it changes.
const readData = keepingLast(
  ({ session, stamp }: PageRequest) => [session, stamp],
  ({ session }): Promise<ClassroomData | VideoData> =>
    session.study.kind === "classroom" ? readClassroomData(session) : readVideoData(session),
);

const drawUp = keepingLast(
  (request: PageRequest) => request,
  async (request, onProgress?: OnProgress) => {
    const analysis = analyse(await readData(request), request.choices, false);
    return { analysis, ...numbered(analysis.isEmpty ? [] : analysis.figures(request.page, onProgress)) };
  },
);

const api = {
  async page(request: PageRequest, onProgress: OnProgress): Promise<Page> {
    const { analysis, figures } = await drawUp(request, onProgress);
    return { request, figures, isEmpty: analysis.isEmpty, menus: analysis.menus, basis: analysis.basis };
  },

  async unitsBehind(request: PageRequest, number: number): Promise<ListedUnits> {
    const { analysis, behind } = await drawUp(request);
    // Overlapping runs share observations.
    const cases = [
      ...new Set(
        behind[number]!().flatMap((each): Exclude<Case, Run>[] => ("turns" in each ? each.turns : [each])),
      ),
    ];
    return { units: cases.slice(0, MOST_UNITS).flatMap(analysis.listed), total: cases.length, hidden: 0 };
  },

  /** One of a page's figures as it may leave the app, with what it rests on. */
  async leavingFigure(request: PageRequest, index: number): Promise<{ figure: Figure; basis: string[] }> {
    const analysis = analyse(await readData(request), request.choices, true);
    return { figure: numbered(analysis.figures(request.page)).figures[index]!, basis: analysis.basis };
  },

  async report(request: PageRequest, onProgress: OnProgress): Promise<ReportSection[]> {
    const data = await readData(request);
    return reportSections(
      request.session,
      request.choices,
      (choices) => analyse(data, choices, true),
      onProgress,
    );
  },
};

function analyse(data: ClassroomData | VideoData, choices: Choices, isLeaving: boolean): Analysis {
  return data.kind === "classroom"
    ? classroomAnalysis(data, choices, isLeaving)
    : videoAnalysis(data, choices, isLeaving);
}

function keepingLast<Rest extends unknown[], Result>(
  keyOf: (request: PageRequest) => unknown,
  compute: (request: PageRequest, ...rest: Rest) => Promise<Result>,
): (request: PageRequest, ...rest: Rest) => Promise<Result> {
  let last: { key: string; result: Promise<Result> } | undefined;
  return (request, ...rest) => {
    const key = JSON.stringify(keyOf(request));
    if (last?.key !== key) last = { key, result: compute(request, ...rest) };
    return last.result;
  };
}

export type AnalyseWorker = typeof api;

expose(api);
