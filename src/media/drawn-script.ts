import type { Pose } from "./drawn-character";

export interface DrawnEvent {
  cue: string;
  onsetMs: number;
  offsetMs: number;
}

/** What happens when, in one simulated trial. */
export interface Script {
  events: DrawnEvent[];
  feedbackMs: number;
  durationMs: number;
  /** The side that the head tilts and the eyes wander to: -1 or 1. */
  side: number;
  blinkMs: number;
}

const VOICED = ["filled-pause", "frustrated-noise", "verbal-cues"];
const EASE_MS = 220;

/** `cues` are ids of the uncertainty codebook. Each happens before the feedback, and the voiced ones take turns. */
export function writeScript(cues: readonly string[], random: () => number): Script {
  const feedbackMs = (cues.includes("delay") ? 3400 : 1800) + 100 * Math.floor(random() * 4);
  const voiced = VOICED.filter((cue) => cues.includes(cue));
  const turnMs = (feedbackMs - 300) / voiced.length;
  const events = cues.map((cue) => {
    if (cue === "delay") return { cue, onsetMs: 0, offsetMs: feedbackMs - 200 };
    const turn = voiced.indexOf(cue);
    const onsetMs = Math.round(turn >= 0 ? 200 + turn * turnMs : 200 + random() * (feedbackMs - 1600));
    const lengthMs = Math.round(turn >= 0 ? Math.min(800, turnMs - 80) : 1050 + random() * 250);
    return { cue, onsetMs, offsetMs: onsetMs + lengthMs };
  });
  const side = random() < 0.5 ? -1 : 1;
  return { events, feedbackMs, durationMs: feedbackMs + 600, side, blinkMs: random() * feedbackMs };
}

export function poseAt(script: Script, timeMs: number): Pose {
  const amount = (cue: string): number => {
    const event = script.events.find((candidate) => candidate.cue === cue);
    if (!event) return 0;
    const edge = Math.min(timeMs - event.onsetMs, event.offsetMs - timeMs) / EASE_MS;
    return edge <= 0 ? 0 : Math.sin((Math.min(1, edge) * Math.PI) / 2) ** 2;
  };
  const sway = Math.sin((timeMs + script.blinkMs) / 520);
  const away = amount("look-away");
  const toAdult = amount("look-to-adult");
  return {
    browRaise: amount("eyebrow-raise"),
    browScrunch: amount("eyebrow-scrunch"),
    smile: amount("smile"),
    grimace: amount("funny-face"),
    mouthOpen:
      0.25 * amount("filled-pause") +
      0.4 * amount("frustrated-noise") +
      amount("verbal-cues") * Math.abs(Math.sin(timeMs / 80)),
    blink: Math.max(0, 1 - Math.abs(timeMs - script.blinkMs) / 90),
    gazeX: 0.2 * sway + toAdult - 0.9 * away * (1 - toAdult),
    gazeY: -away,
    turn: toAdult - 0.2 * away,
    tilt: 0.04 * sway + script.side * amount("head-tilt"),
    shrug: amount("shoulder-movement"),
    hand: amount("hand-on-face"),
  };
}
