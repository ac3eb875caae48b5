// Runs in the page: fake-camera.ts loads it.
import { base64 } from "@scure/base";
import { range } from "d3-array";
import { CanvasSink } from "mediabunny";
import { probeVideo } from "../../src/media/probe";
import { VideoFile } from "../../src/media/video-file";

/** Part of a clip as JPEGs end to end, 30 a second, which is the rate at which Chromium plays them. All in base64. */
export async function motionJpeg(clip: string, width: number, fromMs: number, toMs: number | null) {
  const blob = new Blob([base64.decode(clip).slice()]);
  const file = await VideoFile.open(blob);
  const times = range(fromMs, toMs ?? (await probeVideo(blob)).durationMs, 1000 / 30);
  const height =
    16 *
    Math.round((width * (await file.video.getDisplayHeight())) / (await file.video.getDisplayWidth()) / 16);
  const sink = new CanvasSink(file.video, { width, height, fit: "cover", poolSize: 1 });
  const pictures = [];
  for await (const frame of sink.canvasesAtTimestamps(times.map((ms) => file.toFileSeconds(ms + 1)))) {
    pictures.push((frame!.canvas as HTMLCanvasElement).toDataURL("image/jpeg", 0.9).split(",")[1]!);
  }
  return pictures;
}
