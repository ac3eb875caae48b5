import {
  EncodedAudioPacketSource,
  EncodedPacketSink,
  EncodedVideoPacketSource,
  type InputAudioTrack,
  type MediaCodec,
  MovOutputFormat,
  Mp4OutputFormat,
  Output,
  type OutputFormat,
  StreamTarget,
  type StreamTargetChunk,
  WebMOutputFormat,
} from "mediabunny";
import type { Reel } from "./reel";
import { cutShortError } from "./video-file";

/** The movie is handed to the browser this much at a time, because copying a whole reel would block the page. */
const CHUNK_BYTES = 2 ** 20;

/** A reel as a file for a video element. */
export interface Movie {
  blob: Blob;
  hasSound: boolean;
  /** The clip's time at the movie's 0. */
  zeroMs: number;
}

/**
 * Copies a reel's packets, unchanged, into a new file. Without `sound` the file has no audio track, so nothing
 * done to its element can make a noise. It also starts at 0 and has an index, which many recordings do not.
 * Rotation is left out: the player turns each frame as it draws it.
 */
export async function remux(reel: Reel, sound: boolean): Promise<Movie> {
  const { file, key } = reel;
  const audio = sound ? file.audio : null;
  const videoCodec = await file.video.getCodec();
  const audioCodec = await audio?.getCodec();
  if (!videoCodec) throw cutShortError();

  const format = containerFor(audioCodec ? [videoCodec, audioCodec] : [videoCodec]);
  let written = new Blob();
  const write = ({ data, position }: StreamTargetChunk): void => {
    const gap = new Uint8Array(Math.max(0, position - written.size));
    written = new Blob([written.slice(0, position), gap, data, written.slice(position + data.length)]);
  };
  const target = new StreamTarget(new WritableStream({ write }), { chunked: true, chunkSize: CHUNK_BYTES });
  const output = new Output({ format, target });
  const pictures = new EncodedVideoPacketSource(videoCodec);
  const sounds = audioCodec && new EncodedAudioPacketSource(audioCodec);
  output.addVideoTrack(pictures);
  if (sounds) output.addAudioTrack(sounds);
  await output.start();
  await Promise.all([copyPictures(reel, pictures), audio && sounds && copySounds(reel, audio, sounds)]);
  await output.finalize();

  // Chrome plays a QuickTime file but denies it when asked by that name.
  const type = format instanceof WebMOutputFormat ? "video/webm" : "video/mp4";
  const blob = new Blob([written], { type });
  return { blob, hasSound: Boolean(sounds), zeroMs: file.toClipMs(key.timestamp) };
}

function containerFor(codecs: MediaCodec[]): OutputFormat {
  const mov = new MovOutputFormat();
  const holdsAll = (format: OutputFormat): boolean =>
    codecs.every((codec) => format.getSupportedCodecs().includes(codec));
  return [new WebMOutputFormat(), new Mp4OutputFormat()].find(holdsAll) ?? mov;
}

async function copyPictures({ file, key, packetCount }: Reel, to: EncodedVideoPacketSource): Promise<void> {
  const meta = { decoderConfig: (await file.video.getDecoderConfig()) ?? undefined };
  let left = packetCount;
  // Open-GOP H.264 lists key frames that Chrome fails on when a seek starts there. Verifying them unlists those.
  const packets = new EncodedPacketSink(file.video).packets(key, undefined, { verifyKeyPackets: true });
  for await (const packet of packets) {
    const timestamp = packet.timestamp - key.timestamp;
    // Frames stored after the key frame but shown before it depend on pictures that the movie lacks.
    if (timestamp >= 0) await to.add(packet.clone({ timestamp }), meta);
    if (--left === 0) break;
  }
  to.close();
}

async function copySounds(reel: Reel, audio: InputAudioTrack, to: EncodedAudioPacketSource): Promise<void> {
  const { file, key } = reel;
  const meta = { decoderConfig: (await audio.getDecoderConfig()) ?? undefined };
  const sink = new EncodedPacketSink(audio);
  const first = await sink.getPacket(file.toFileSeconds(reel.fromMs));
  for await (const packet of sink.packets(first ?? undefined)) {
    if (file.toClipMs(packet.timestamp) >= reel.toMs) break;
    const timestamp = packet.timestamp - key.timestamp;
    if (timestamp >= 0) await to.add(packet.clone({ timestamp }), meta);
  }
  to.close();
}
