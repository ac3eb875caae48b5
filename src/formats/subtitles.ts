import { decodeHTML } from "entities/decode";
import { escapeText } from "entities/escape";
import {
  type Annotation,
  annotation,
  type AnnotationFile,
  newAnnotationFile,
  TRANSCRIPT,
} from "../study/exchange/annotation";
import { checkCodeCount } from "./limits";
import { clockMs } from "./numbers";
import { clockTime, timed } from "./tiers";

/** A line that is nothing but two clock times and an arrow, as every WebVTT and SRT cue has. */
export const CUE_TIMING = /^[ \t]*(\d[\d:.,]{3,16})[ \t]*-->[ \t]*(\d[\d:.,]{3,16})(?:[ \t].*)?$/m;
const VOICE = /<v(?:\.[^\s<>]*)?[ \t]([^<>]*)>/;

/** Reads WebVTT and SRT. A cue's text is its code, and its `<v Speaker>` its participant. */
export function readSubtitles(text: string, source: string): AnnotationFile {
  const isWebVtt = /^\s*WEBVTT/i.test(text);
  const file = newAnnotationFile(isWebVtt ? "WebVTT" : "SRT");
  checkCodeCount(text.match(/-->/g)?.length ?? 0);
  const cues: { line: number; timing: string; lines: string[] }[] = [];
  const lines = text.split("\n").map((line) => line.trim());
  let open: string[] | undefined;
  for (const [index, line] of lines.entries()) {
    const startsBlock = !lines[index - 1];
    const isCueId = lines[index + 1]?.includes("-->") && (startsBlock || /^\d+$/.test(line));
    if (line.includes("-->")) cues.push({ line: index + 1, timing: line, lines: (open = []) });
    else if (isWebVtt && startsBlock && /^(NOTE|STYLE|REGION)\b/.test(line)) open = undefined;
    else if (line === "" || isCueId) continue;
    else if (open && startsBlock && /^\d+$|^\d+:\d\d[:.,]\d/.test(line)) {
      file.problems.push({ line: index + 1, text: "A cue has no “start --> end” line." });
      open = undefined;
    } else open?.push(line);
  }

  for (const { line, timing, lines: body } of cues) {
    const [, from = "", to = ""] = CUE_TIMING.exec(timing) ?? [];
    const [onsetMs, offsetMs] = [clockMs(from), clockMs(to)];
    if (onsetMs === null || offsetMs === null)
      file.problems.push({ line, text: `“${timing}” is not two times.` });
    else if (offsetMs < onsetMs) file.problems.push({ line, text: "The cue ends before it starts." });
    else {
      for (const markup of byVoice(body.join("\n"))) {
        const participant = decodeHTML(VOICE.exec(markup)?.[1] ?? "").trim();
        const code = decodeHTML(markup.replaceAll(/<\/?[a-z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}/gi, "")).trim();
        file.annotations.push(
          annotation({ source, participant, dimension: TRANSCRIPT, code, onsetMs, offsetMs, line }),
        );
      }
    }
  }
  return file;
}

/** A cue in which several speak is cut before each voice but the first, so that an adult's words are not the child's. */
function byVoice(markup: string): string[] {
  const cuts = Array.from(markup.matchAll(new RegExp(VOICE, "g")), ({ index }) => index).slice(1);
  return [0, ...cuts].map((from, at) => markup.slice(from, cuts[at]));
}

export function writeWebVtt(annotations: readonly Annotation[]): string {
  const cues = timed(annotations).map(({ participant, code, onsetMs, offsetMs }) => {
    const voice = participant ? `<v ${escapeText(participant.replaceAll(/\s+/g, " "))}>` : "";
    // An empty line would end the cue.
    const text = escapeText(code)
      .replaceAll("{", "&#123;")
      .replaceAll(/\n(?=\s*\n)/g, "&#10;");
    return `${clockTime(onsetMs, ".")} --> ${clockTime(offsetMs, ".")}\n${voice}${text}\n`;
  });
  return ["WEBVTT\n", ...cues].join("\n");
}
