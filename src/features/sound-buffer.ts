import type { SoundStep } from "../media/sampling";
import { STEP_MS } from "./sequence";

/** Cuts a microphone's samples into steps, and keeps the newest `mostSteps` until they are taken. */
export class SoundBuffer {
  readonly #sampleRate: number;
  readonly #mostSteps: number;
  readonly #current: Float32Array;
  #filled = 0;
  #steps: SoundStep[] = [];

  constructor(sampleRate: number, mostSteps: number) {
    this.#sampleRate = sampleRate;
    this.#mostSteps = mostSteps;
    this.#current = new Float32Array((sampleRate * STEP_MS) / 1000);
  }

  add(samples: Float32Array): void {
    for (const sample of samples) {
      this.#current[this.#filled++] = sample;
      if (this.#filled < this.#current.length) continue;
      const step = { samples: this.#current.slice(), sampleRate: this.#sampleRate };
      this.#steps = [...this.#steps, step].slice(-this.#mostSteps);
      this.#filled = 0;
    }
  }

  take(): SoundStep[] {
    return this.#steps.splice(0);
  }
}
