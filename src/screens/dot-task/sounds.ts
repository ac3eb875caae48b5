/** Each tune's pitches in hertz. A wrong answer gets a gentle fall, never a buzzer. */
const TUNES = {
  right: [523, 659, 784, 1047],
  wrong: [330, 262],
  neutral: [587],
  end: [523, 659, 784, 659, 784, 1047],
};
const NOTE_SECONDS = 0.11;
const RING_SECONDS = 0.25;
/** Keeps every trace of the sound after the feedback time, where the models' inputs stop. */
const LEAD_SECONDS = 0.05;

export type Tune = keyof typeof TUNES;

let context: AudioContext | undefined;

/** Browsers allow sound only once this has been called from a tap or a key. */
export function wakeSpeaker(): AudioContext {
  context ??= new AudioContext();
  void context.resume();
  return context;
}

export function playTune(tune: Tune): void {
  const speaker = wakeSpeaker();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const at = speaker.currentTime + LEAD_SECONDS + index * NOTE_SECONDS * (tune === "wrong" ? 2 : 1);
    const voice = new OscillatorNode(speaker, { type: "triangle", frequency });
    const volume = new GainNode(speaker, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.4, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.005, at + RING_SECONDS);
    voice.connect(volume).connect(speaker.destination);
    voice.start(at);
    voice.stop(at + RING_SECONDS);
  }
}
