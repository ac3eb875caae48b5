// Runs on the audio thread, whose globals TypeScript does not know.
declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

const QUANTUM = 128;
const CHUNK_SAMPLES = 16 * QUANTUM;

export interface MicrophoneChunk {
  samples: Float32Array;
  /** When its last sample came in. This thread has no `performance`, and the page may hear of it much later. */
  wallMs: number;
}

registerProcessor(
  "microphone",
  class extends AudioWorkletProcessor {
    #samples = new Float32Array(CHUNK_SAMPLES);
    #filled = 0;

    process([input]: Float32Array[][]): boolean {
      this.#samples.set(input?.[0] ?? [], this.#filled);
      this.#filled += QUANTUM;
      if (this.#filled === CHUNK_SAMPLES) {
        const chunk: MicrophoneChunk = { samples: this.#samples, wallMs: Date.now() };
        this.port.postMessage(chunk, [this.#samples.buffer]);
        this.#samples = new Float32Array(CHUNK_SAMPLES);
        this.#filled = 0;
      }
      return true;
    }
  },
);
