import {
  AudioSample,
  AudioSampleSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
} from "mediabunny";
import type { RecordingFile } from "../device/recording-files";
import { fileTarget } from "./fragmented-file";
import { SoundTrack } from "./sound-track";

/** 2.8 Mbit/s at 1280 by 720, which keeps the creases of a brow. */
const BITS_PER_PIXEL_SECOND = 3;
const LEAST_VIDEO_BITRATE = 500_000;
const AUDIO_BITRATE = 96_000;
const FRAME_SECONDS = 1 / 30;
const PIECE_SECONDS = 1;
const SOUND_WAIT_MS = 1500;

export interface RecordingShape {
  width: number;
  height: number;
  sampleRate: number;
}

/** Writes a fragmented MP4 a second at a time. Cut off after any fragment, it is still a video. */
export class RecordingEncoder {
  readonly #output: Output;
  readonly #pictures: VideoSampleSource;
  readonly #sounds: AudioSampleSource;
  readonly #track: SoundTrack;

  static async open(file: RecordingFile, { sampleRate, ...size }: RecordingShape): Promise<RecordingEncoder> {
    const bitrate = Math.max(LEAST_VIDEO_BITRATE, size.width * size.height * BITS_PER_PIXEL_SECOND);
    const codec = await getFirstEncodableVideoCodec(["avc", "vp9"], { ...size, bitrate });
    if (!codec)
      throw new Error("This browser cannot record video. Use a current Chrome, Edge, Firefox or Safari.");
    const sound = { numberOfChannels: 1, sampleRate, bitrate: AUDIO_BITRATE };
    // Safari has no audio encoder before version 26.
    const audioCodec = (await getFirstEncodableAudioCodec(["aac", "opus"], sound)) ?? "pcm-s16";
    const encoder = new RecordingEncoder(
      file,
      new VideoSampleSource({ codec, bitrate, keyFrameInterval: PIECE_SECONDS, latencyMode: "realtime" }),
      new AudioSampleSource({ codec: audioCodec, bitrate: AUDIO_BITRATE }),
      new SoundTrack(sampleRate),
    );
    await encoder.#output.start();
    return encoder;
  }

  private constructor(
    file: RecordingFile,
    pictures: VideoSampleSource,
    sounds: AudioSampleSource,
    track: SoundTrack,
  ) {
    this.#track = track;
    const format = new Mp4OutputFormat({
      fastStart: "fragmented",
      minimumFragmentDuration: PIECE_SECONDS / 2,
    });
    this.#output = new Output({ format, target: fileTarget(file, { chunked: false }) });
    this.#output.addVideoTrack((this.#pictures = pictures));
    this.#output.addAudioTrack((this.#sounds = sounds));
  }

  async addPicture(picture: ImageBitmap, clipMs: number): Promise<void> {
    const sample = new VideoSample(picture, { timestamp: clipMs / 1000, duration: FRAME_SECONDS });
    try {
      await this.#pictures.add(sample);
    } finally {
      sample.close();
      picture.close();
    }
    // A piece is written only once it has both tracks, so a microphone that stalls must not hold up the pictures.
    if (clipMs - this.#track.endMs > SOUND_WAIT_MS)
      await this.addSound(new Float32Array(), clipMs - SOUND_WAIT_MS);
  }

  async addSound(samples: Float32Array, clipMs: number): Promise<void> {
    const timestamp = this.#track.endMs / 1000;
    const data = this.#track.fit(samples, clipMs);
    if (data.length === 0) return;
    const sample = new AudioSample({
      data,
      format: "f32",
      numberOfChannels: 1,
      sampleRate: this.#track.sampleRate,
      timestamp,
    });
    try {
      await this.#sounds.add(sample);
    } finally {
      sample.close();
    }
  }

  /** Writes the last piece. */
  close(): Promise<void> {
    return this.#output.finalize();
  }
}
