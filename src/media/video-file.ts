import {
  BlobSource,
  BufferSource,
  EncodedPacketSink,
  Input,
  type InputAudioTrack,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  QTFF,
  WEBM,
} from "mediabunny";

/** Codecs store frames out of display order, but never by more than this many. */
export const REORDER_DEPTH = 16;

export const METADATA_ONLY = { metadataOnly: true } as const;

/** Its message names the cause and the fix in the user's words, unlike a demuxer's or a decoder's. */
export class UnusableVideoError extends Error {}

/**
 * An open video file, read a little at a time. It defines the clip's time base: 0 ms is the first frame shown,
 * whatever the file's own timestamps start at. Sound is on the same base.
 */
export class VideoFile {
  readonly input: Input;
  readonly video: InputVideoTrack;
  readonly audio: InputAudioTrack | null;
  readonly #originSeconds: number;

  private constructor(video: InputVideoTrack, audio: InputAudioTrack | null, originSeconds: number) {
    this.input = video.input;
    this.video = video;
    this.audio = audio;
    this.#originSeconds = originSeconds;
  }

  static async open(file: Blob | ArrayBuffer): Promise<VideoFile> {
    // Without a stream reader nothing is held open, and the browser reads no further ahead than it is asked to.
    const source =
      file instanceof Blob ? new BlobSource(file, { useStreamReader: false }) : new BufferSource(file);
    const input = new Input({ source, formats: [MP4, QTFF, WEBM, MATROSKA] });
    if (!(await input.canRead())) {
      throw new UnusableVideoError(
        "It is not an MP4, MOV, WebM or MKV video. If it is a video, convert it to MP4 (H.264).",
      );
    }
    const [video, audio] = await Promise.all([input.getPrimaryVideoTrack(), input.getPrimaryAudioTrack()]);
    if (!video && audio)
      throw new UnusableVideoError("It has sound but no picture. Choose the video recording instead.");
    const originSeconds = video && (await firstShownSeconds(video));
    if (!video || originSeconds === null) throw cutShortError();
    return new VideoFile(video, audio, originSeconds);
  }

  /** A time in the clip as a timestamp of the file, which is what mediabunny's sinks take. */
  toFileSeconds(clipMs: number): number {
    return this.#originSeconds + clipMs / 1000;
  }

  /** To the microsecond. Negative for a frame that an edit list hides. */
  toClipMs(fileSeconds: number): number {
    return Math.round((fileSeconds - this.#originSeconds) * 1e6) / 1000;
  }

  /** Stops any read or decoding that is under way. */
  close(): void {
    this.input.dispose();
  }
}

export function cutShortError(): Error {
  return new UnusableVideoError(
    "It is cut short or damaged, as after an unfinished copy. Copy or download it again.",
  );
}

/** An edit list gives negative timestamps to frames that are there only for decoding the rest. */
async function firstShownSeconds(video: InputVideoTrack): Promise<number | null> {
  const sink = new EncodedPacketSink(video);
  const key = await sink.getFirstKeyPacket(METADATA_ONLY);
  if (!key || key.timestamp >= 0) return key?.timestamp ?? null;
  const shown: number[] = [];
  for await (const { timestamp } of sink.packets(key, undefined, METADATA_ONLY)) {
    if (timestamp >= 0 && shown.push(timestamp) > REORDER_DEPTH) break;
  }
  return shown.length > 0 ? Math.min(...shown) : null;
}
