import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import { range } from "d3-array";
import { launchOptions } from "../../scripts/browser";
import { runInPage } from "./in-page";
import { test as base } from "./test";

const CAMERA_FPS = 30;
/** The numbered film starts again after this many frames. */
export const NUMBERED_FRAMES = 1200;

/** What the camera shows, in a loop. */
export type CameraFilm =
  | { kind: "numbered" }
  | { kind: "footage"; path: string; width?: number; fromMs?: number; toMs?: number };

export interface CameraOptions {
  /** More flags for Chromium. */
  args?: string[];
  /** A WAV file for the microphone to loop. Without one it beeps twice a second. */
  sound?: Buffer;
  isRefused?: boolean;
}

/** `openWithCamera` gives a page in a Chromium of its own, whose camera and microphone are fake. */
export const test = base.extend<{
  openWithCamera: (film: CameraFilm, options?: CameraOptions) => Promise<Page>;
}>({
  openWithCamera: async ({ guard, baseURL }, provide, { outputDir }) => {
    const folder = join(outputDir, "camera");
    const browsers: Browser[] = [];
    await provide(async (film, options) => {
      const browser = await launchWithCamera(join(folder, String(browsers.length)), baseURL!, film, options);
      browsers.push(browser);
      const context = await browser.newContext();
      guard(context);
      return context.newPage();
    });
    await Promise.all(browsers.map((browser) => browser.close()));
    rmSync(folder, { recursive: true, force: true });
  },
});

/** The film is written to `folder`. Footage is decoded in a page at `url`, the app's address. */
export async function launchWithCamera(
  folder: string,
  url: string,
  film: CameraFilm,
  options: CameraOptions = {},
) {
  mkdirSync(folder, { recursive: true });
  const pictures = join(folder, film.kind === "numbered" ? "camera.y4m" : "camera.mjpeg");
  const sound = join(folder, "microphone.wav");
  // Chromium opens the files only when a page asks for the camera.
  const browser = await chromium.launch({
    ...launchOptions(),
    args: [
      ...launchOptions().args!,
      ...(options.args ?? []),
      "--use-fake-device-for-media-stream",
      `--use-fake-ui-for-media-stream${options.isRefused ? "=deny" : ""}`,
      `--use-file-for-fake-video-capture=${pictures}`,
      ...(options.sound ? [`--use-file-for-fake-audio-capture=${sound}`] : []),
    ],
  });
  writeFileSync(pictures, film.kind === "numbered" ? numberedFilm() : await footageFilm(browser, url, film));
  if (options.sound) writeFileSync(sound, options.sound);
  return browser;
}

/** Ends the camera's track as pulling out its cable does. Call `watchCameras` before the page loads. */
export function unplugCamera(page: Page) {
  return page.evaluate(() => dispatchEvent(new Event("unplug-camera")));
}

export function watchCameras(page: Page) {
  return page.addInitScript(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await open(wanted);
      addEventListener("unplug-camera", () => {
        for (const track of stream.getVideoTracks()) {
          track.stop();
          track.dispatchEvent(new Event("ended"));
        }
      });
      return stream;
    };
  });
}

/** Y4M whose frames spell their numbers as those of numbered-video.ts do, so `readNumber` reads them. */
function numberedFilm() {
  const [width, height, cells] = [160, 120, 16];
  const frames = range(NUMBERED_FRAMES).flatMap((frame) => {
    const planes = Buffer.alloc(width * height * 1.5, 128);
    for (let at = 0; at < (width * height) / 8; at++) {
      const cell = Math.floor(((at % width) * cells) / width);
      planes[at] = ((frame + (1 << 14)) >> cell) & 1 ? 235 : 16;
    }
    return [Buffer.from("FRAME\n"), planes];
  });
  return Buffer.concat([
    Buffer.from(`YUV4MPEG2 W${width} H${height} F${CAMERA_FPS}:1 Ip A1:1 C420jpeg\n`),
    ...frames,
  ]);
}

async function footageFilm(browser: Browser, url: string, film: CameraFilm & { kind: "footage" }) {
  const { path, width = 640, fromMs = 0, toMs = null } = film;
  const page = await browser.newPage();
  await page.goto(url);
  const tools = new URL("./camera-film.ts", import.meta.url);
  const clip = readFileSync(path).toString("base64");
  const pictures = await runInPage<string[]>(page, tools, "motionJpeg", clip, width, fromMs, toMs);
  await page.close();
  return Buffer.concat(pictures.map((picture) => Buffer.from(picture, "base64")));
}
