import { frameCanvases, type SoundStep } from "../media/sampling";
import type { FaceChoice, Place } from "../study/records/face-choice";
import { type Face, faceView } from "./face";
import { followFace } from "./face-following";
import { BodyMeasurer, FaceFinder, HandMeasurer, LONGEST_SIDE } from "./frame-measurers";
import { LiveWindow, type Reading } from "./live-window";
import type { Tracker } from "./tracker";
import type { Size, View } from "./view";
import { measureSound } from "./voice-measures";

export interface Capture {
  /** Of the same size every time. */
  picture: ImageBitmap;
  /** Counted by the clock, so it jumps over dropped frames. */
  step: number;
  /** The steps of sound since the last capture. */
  sounds: SoundStep[];
}

export interface Observation {
  reading: Reading;
  /** The one that is followed. */
  face: { view: View; frame: Size } | null;
}

/** People are told apart over this many frames. */
const REMEMBERED_FRAMES = 50;

/** Measures the camera's frames as they come, with the measurers that files go through. */
export class LiveMeasurer {
  readonly #window: LiveWindow;
  readonly #faces: FaceFinder;
  readonly #bodies: BodyMeasurer;
  readonly #hands: HandMeasurer;
  #nextCanvas: ReturnType<typeof frameCanvases> | undefined;
  #everyone: Face[][] = [];
  #choice: FaceChoice | null = null;
  #lastStep: number | null = null;

  constructor(tracker: Tracker, windowSteps: number) {
    this.#window = new LiveWindow(windowSteps);
    this.#faces = new FaceFinder(tracker);
    this.#bodies = new BodyMeasurer(tracker);
    this.#hands = new HandMeasurer(tracker);
  }

  /** Chooses afresh whom to follow, and takes their resting face from the next few seconds. */
  calibrate(): void {
    this.#everyone = [];
    this.#choice = null;
    this.#window.calibrate();
  }

  /** One call at a time. */
  async add({ picture, step, sounds }: Capture): Promise<Observation> {
    this.#nextCanvas ??= frameCanvases(picture, LONGEST_SIDE);
    const pen = this.#nextCanvas();
    const frame = pen.canvas;
    pen.drawImage(picture, 0, 0, frame.width, frame.height);
    picture.close();

    const found = await this.#faces.find(frame);
    const { face, turn } = this.#follow(found, frame);
    const sighting = face && { frame, face, turn, others: found.filter((other) => other !== face) };
    const [body, hand] = [await this.#bodies.add(sighting), await this.#hands.add(sighting)];
    const measured = body && hand && { ...body, measures: { ...body.measures, ...hand.measures } };
    if (this.#lastStep !== null) this.#window.add(this.#lastStep, measured);
    this.#lastStep = step;
    this.#window.hear(sounds.map(measureSound));

    return {
      reading: this.#window.read(step, face !== null),
      face: face && { view: faceView(face), frame: this.#faces.size! },
    };
  }

  /** Once calibrated it keeps to one person, and remembers where others were after they have left its frames. */
  #follow(found: Face[], frame: OffscreenCanvas): { face: Face | null; turn: number } {
    this.#everyone = [...this.#everyone, found].slice(-REMEMBERED_FRAMES);
    const { faces, people, turn } = followFace(this.#everyone, frame, this.#choice);
    const chosen = people.find(({ isFollowed }) => isFollowed);
    if (chosen && this.#window.isCalibrated) {
      const others = people.filter((person) => person !== chosen).map(placeOf);
      this.#choice = {
        chosen: placeOf(chosen),
        others: others.length > 0 ? others : (this.#choice?.others ?? []),
      };
    }
    return { face: faces.at(-1) ?? null, turn };
  }
}

function placeOf({ x, y }: Place): Place {
  return { x, y };
}
