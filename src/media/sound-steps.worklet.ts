// TypeScript's DOM library does not describe an audio worklet's scope.
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** Posts its input in runs of `length` samples. */
class SoundSteps extends AudioWorkletProcessor {
  readonly #samples: Float32Array;
  #filled = 0;

  constructor({ processorOptions }: { processorOptions: { length: number } }) {
    super();
    this.#samples = new Float32Array(processorOptions.length);
  }

  process([input]: Float32Array[][]): boolean {
    for (const sample of input?.[0] ?? []) {
      this.#samples[this.#filled] = sample;
      this.#filled = (this.#filled + 1) % this.#samples.length;
      if (this.#filled === 0) this.port.postMessage(this.#samples, []);
    }
    return true;
  }
}

registerProcessor("sound-steps", SoundSteps);

export {};
