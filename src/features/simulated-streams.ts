import { bisectLeft, group, range } from "d3-array";
import { randomNormal } from "d3-random";
import { type Random, seededRandom } from "../stats/random";
import type { Log } from "../study/classroom/log-import";
import type { TimedObservation } from "../study/classroom/observation-windows";
import { JOINTS, type PostureStream } from "../study/records/posture";
import type { Events } from "../study/records/software-log";

/** How a state shows. `types` weighs correct, incorrect, hint and navigate. */
interface Manner {
  types: number[];
  leanMetres: number;
  restlessness: number;
}

const TYPES = ["correct", "incorrect", "hint", "navigate"];
const USUAL: Manner = { types: [5, 2, 1, 2], leanMetres: 0, restlessness: 1 };
const MANNERS = new Map<string, Manner>([
  ["confused", { types: [3, 3, 2.5, 1.5], leanMetres: -0.025, restlessness: 1 }],
  ["bored", { types: [3, 2, 1, 4], leanMetres: 0.05, restlessness: 1.1 }],
  ["frustrated", { types: [2, 5.5, 1.5, 1], leanMetres: 0, restlessness: 1.35 }],
  ["surprised", { types: [4, 3, 1, 2], leanMetres: 0.02, restlessness: 1.3 }],
]);
const EVENTS_A_SECOND = new Map([
  ["off-task", 0.03],
  ["on-task-conversation", 0.1],
  ["gaming-the-system", 0.6],
]);
const USUAL_EVENTS_A_SECOND = 0.25;
const FRAME_MS = 500;
const MARGIN_MS = 40_000;
/** A student is as they were coded for this long around the tap, and otherwise as someone else was. */
const SPELL = { beforeMs: 20_000, afterMs: 10_000, behaviourMs: 10_000 };
const HEIGHTS = { skull: 0.32, head: 0.2, shoulders: 0 };

/** A log and posture streams that follow the observations loosely. The log's ids are the participants' own. */
export function simulatedStreams(
  observations: readonly TimedObservation[],
  seed: number,
): { log: Log; streams: PostureStream[] } {
  const random = seededRandom(seed);
  const byId = new Map<string, Events>();
  const streams: PostureStream[] = [];
  for (const lesson of group(observations, (each) => Math.round(each.lessonStartMs / MARGIN_MS)).values()) {
    const startMs = Math.round(lesson[0]!.lessonStartMs) - MARGIN_MS;
    const timesMs = Float64Array.from(range(0, lesson.at(-1)!.tapMs + MARGIN_MS - startMs, FRAME_MS));
    for (const [participant, own] of group(lesson, (each) => each.participant)) {
      const taps = own.map(({ tapMs }) => tapMs);
      const fillers = range(timesMs.length / 40).map(() => lesson[Math.floor(random() * lesson.length)]!);
      const likeAt = (frame: number, beforeMs: number, afterMs: number): TimedObservation => {
        const nowMs = startMs + timesMs[frame]!;
        const near = own[bisectLeft(taps, nowMs - afterMs)];
        return near && near.tapMs - beforeMs <= nowMs ? near : fillers[Math.floor(frame / 40)]!;
      };
      const manners = Array.from(
        timesMs,
        (_, frame) => MANNERS.get(likeAt(frame, SPELL.beforeMs, SPELL.afterMs).state) ?? USUAL,
      );
      const events = byId.get(participant) ?? {
        timesMs: [],
        typeNames: TYPES,
        types: [],
        measures: [{ name: "seconds", values: [] }],
      };
      byId.set(participant, events);
      for (const [frame, { types }] of manners.entries()) {
        const rate =
          EVENTS_A_SECOND.get(likeAt(frame, SPELL.behaviourMs, SPELL.behaviourMs).otherCodes) ??
          USUAL_EVENTS_A_SECOND;
        if (random() >= (rate * FRAME_MS) / 1000) continue;
        const atMs = startMs + timesMs[frame]!;
        let point = random() * 10;
        events.types.push(types.findIndex((weight) => (point -= weight) < 0));
        events.measures[0]!.values.push(Math.min(120, (atMs - (events.timesMs.at(-1) ?? 0)) / 1000));
        events.timesMs.push(atMs);
      }
      streams.push({ participant, anchorMs: startMs, timesMs, joints: simulatedJoints(manners, random) });
    }
  }
  return { log: { typeColumn: "event", byId }, streams };
}

function simulatedJoints(manners: readonly Manner[], random: Random): PostureStream["joints"] {
  const normal = randomNormal.source(random)();
  const [seatMetres, energy] = [0.9 + 0.3 * random(), 0.8 + 0.4 * random()];
  const tracks = JOINTS.map((joint) => [joint, new Float32Array(3 * manners.length)] as const);
  let [sideways, lean] = [0, 0];
  for (const [frame, { leanMetres, restlessness }] of manners.entries()) {
    sideways += -0.05 * sideways + 0.008 * energy * restlessness * normal();
    lean += 0.06 * (leanMetres - lean) + 0.014 * energy * restlessness * normal();
    for (const [joint, points] of tracks) {
      const reach = 0.5 + 2.5 * HEIGHTS[joint];
      points[3 * frame] = sideways * reach;
      points[3 * frame + 1] = HEIGHTS[joint] + 0.006 * random();
      points[3 * frame + 2] = seatMetres + lean * reach + 0.006 * random();
    }
  }
  return Object.fromEntries(tracks);
}
