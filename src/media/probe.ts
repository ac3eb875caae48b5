import { EncodedPacketSink } from "mediabunny";
import type { Clip } from "../study/records/clip";
import { frameSink } from "./frame-sink";
import { cutShortError, METADATA_ONLY, UnusableVideoError, VideoFile } from "./video-file";

const MAX_BYTES = 8 * 2 ** 30;
const MAX_HOURS = 4;
/** Muxers round the length in a header, and some count a last frame that others do not. */
const HEADER_SLACK_SECONDS = 1;
const LONE_FRAME_SECONDS = 1 / 30;

/** What a video file holds. Where it cannot be coded here, the error names the cause and the fix. `whole` spares a read. */
export async function probeVideo(file: Blob, whole?: ArrayBuffer): Promise<Omit<Clip, "fingerprint">> {
  if (file.size === 0) throw new Error("It is empty (0 bytes). Copy or download it again.");
  if (file.size > MAX_BYTES) throw new Error("It is over the limit of 8 GB a file. Split or compress it.");
  const opened = await VideoFile.open(whole ?? file).catch(explainDamage);
  try {
    await checkDecodable(opened);
    const durationMs = await measureMs(opened).catch(explainDamage);
    if (durationMs > MAX_HOURS * 3_600_000) {
      throw new Error(`It is over the limit of ${MAX_HOURS} hours a file. Split it into shorter files.`);
    }
    return {
      sizeBytes: file.size,
      mimeType: (await opened.input.getFormat()).mimeType,
      durationMs,
      width: await opened.video.getDisplayWidth(),
      height: await opened.video.getDisplayHeight(),
      hasAudio: opened.audio !== null,
    };
  } finally {
    opened.close();
  }
}

/** A video element raises no error for a codec that it lacks: it just shows nothing, or stays silent. */
export async function checkDecodable({ video, audio }: VideoFile): Promise<void> {
  if (!(await video.canDecode())) {
    const codec = await video.getCodec();
    const name = codec === "hevc" ? "HEVC (H.265)" : (codec?.toUpperCase() ?? "of an unknown kind");
    throw new Error(
      `Its video is ${name}, which this browser cannot decode. Convert it to H.264 with HandBrake, or with: ` +
        "ffmpeg -i INPUT -c:v libx264 -c:a aac OUTPUT.mp4",
    );
  }
  // Older Safari plays sound but has no AudioDecoder to ask.
  if (audio && "AudioDecoder" in globalThis && !(await audio.canDecode())) {
    throw new Error(
      "This browser cannot decode its sound. Convert the sound to AAC with: " +
        "ffmpeg -i INPUT -c:v copy -c:a aac OUTPUT.mp4",
    );
  }
}

/** From the frames themselves, because a browser's recording has no length in its header. */
async function measureMs(opened: VideoFile): Promise<number> {
  const { input, video } = opened;
  const packets = new EncodedPacketSink(video);
  const last = await packets.getPacket(Infinity);
  const promisedSeconds = (await input.getDurationFromMetadata()) ?? 0;
  if (!last || promisedSeconds > (await input.computeDuration()) + HEADER_SLACK_SECONDS)
    throw cutShortError();

  const first = await frameSink(video).getSample(opened.toFileSeconds(0));
  if (!first) throw cutShortError();
  first.close();

  // Matroska need not say how long the last frame lasts.
  const before = await packets.getPacket(last.timestamp - 0.0005, METADATA_ONLY);
  const lastSeconds = last.duration || (before ? last.timestamp - before.timestamp : LONE_FRAME_SECONDS);
  return opened.toClipMs(last.timestamp + lastSeconds);
}

function explainDamage(error: unknown): never {
  throw error instanceof UnusableVideoError ? error : cutShortError();
}
