import { captureSound } from "./camera-capture";
import { SAMPLE_RATE } from "./sound-track";

/** Ten seconds' worth, for when the page is busy. */
const CHUNKS_HELD = 1000;

declare const MediaStreamTrackProcessor: new (init: { track: MediaStreamTrack; maxBufferSize: number }) => {
  readable: ReadableStream<AudioData>;
};

/**
 * Like `captureSound`, and resolves with the sample rate. After a stall, Chromium's Web Audio stays up to 90 ms behind
 * without saying so. Only Chromium lets a page read the track itself, with the times at which it was captured.
 */
export async function captureSoundInSync(
  stream: MediaStream,
  signal: AbortSignal,
  onSound: (samples: Float32Array, pageMs: number) => void,
): Promise<number> {
  if (!("MediaStreamTrackProcessor" in globalThis)) {
    await captureSound(stream, signal, onSound);
    return SAMPLE_RATE;
  }
  return new Promise((resolve, reject) => {
    let offsetMs = Infinity;
    const write = (sound: AudioData): void => {
      const samples = new Float32Array(sound.numberOfFrames);
      sound.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
      // The chunk that came soonest says best how the two clocks differ.
      offsetMs = Math.min(offsetMs, performance.now() - (sound.timestamp + sound.duration) / 1000);
      resolve(sound.sampleRate);
      onSound(samples, sound.timestamp / 1000 + offsetMs);
      sound.close();
    };
    const track = stream.getAudioTracks()[0]!;
    const { readable } = new MediaStreamTrackProcessor({ track, maxBufferSize: CHUNKS_HELD });
    readable.pipeTo(new WritableStream({ write }), { signal }).catch(reject);
  });
}
