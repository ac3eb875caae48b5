import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { loadNumbered, numberedStudy, passUrl, storedLabels } from "./support/numbered-study";
import type { NumberedOptions } from "./support/numbered-video";
import { levelButton } from "./support/passes";
import { expect, test } from "./support/test";

const FRAME_MS = 1001 / 30;

/** Opens a trial's muted pass, and gives ways to read the picture's own number. */
async function openTrial(
  page: Page,
  video: NumberedOptions | Uint8Array<ArrayBuffer>,
  rangesMs?: [number, number][],
) {
  const [trial] = await numberedStudy(page, { video, rangesMs });
  const tools = await loadNumbered(page);
  await page.goto(passUrl("muted", trial!.id));
  await page.getByRole("img", { name: "Video" }).waitFor();
  const shown = () => tools.evaluate(({ numberOnScreen }) => numberOnScreen());
  const expectFrame = (frame: number) => expect.poll(shown, { intervals: [5] }).toBe(frame);
  const passFrame = (frame: number) => expect.poll(shown, { intervals: [5] }).toBeGreaterThanOrEqual(frame);
  await passFrame(0);
  return { tools, expectFrame, passFrame };
}

/** As for a phone's HEVC, which only hardware decodes. */
function denySoftwareDecoding() {
  if (!isSecureContext) return;
  const ask = VideoDecoder.isConfigSupported.bind(VideoDecoder);
  VideoDecoder.isConfigSupported = async (config) =>
    config.hardwareAcceleration === "prefer-software" ? { supported: false } : ask(config);
}

/** As in Firefox: decoding starts at any key frame, and the frames that are shown before that one never come out. */
function dropLeadingFrames() {
  if (!isSecureContext) return;
  Object.defineProperties(navigator, { vendor: { value: "" }, userAgent: { value: "Firefox" } });
  globalThis.VideoDecoder = class extends VideoDecoder {
    #keyTime: number | undefined;
    override decode(chunk: EncodedVideoChunk) {
      this.#keyTime ??= chunk.timestamp;
      if (chunk.timestamp >= this.#keyTime) super.decode(chunk);
    }
  };
}

/** As in Firefox: a playing video's picture has no timestamp, and the frame that is announced is the next one. */
function announceEarly() {
  if (!isSecureContext) return;
  globalThis.VideoFrame = new Proxy(VideoFrame, {
    construct: (Frame, [source, init]) =>
      new Frame(source, source instanceof HTMLVideoElement ? { timestamp: 0 } : init),
  });
  // oxlint-disable-next-line typescript/unbound-method -- it is called on the element below
  const request = HTMLVideoElement.prototype.requestVideoFrameCallback;
  HTMLVideoElement.prototype.requestVideoFrameCallback = function (callback) {
    return request.call(this, (now, frame) =>
      callback(now, { ...frame, mediaTime: frame.mediaTime + 1.001 / 30 }),
    );
  };
}

const AWKWARD: Record<string, NumberedOptions> = {
  "a live recording with uneven frames that starts at 0.066 s": {
    frames: 70,
    firstMs: 66,
    isUneven: true,
    container: "live",
  },
  "a rotated MP4 that starts at 5 s": { frames: 70, firstMs: 5000, container: "mp4", rotated: true },
};

for (const [name, video] of Object.entries(AWKWARD)) {
  test(`steps reach every frame, first and last included, of ${name} @video`, async ({ page }) => {
    if (video.rotated) await page.addInitScript(denySoftwareDecoding);
    const { expectFrame } = await openTrial(page, video);
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowLeft");
    await expectFrame(0);
    await expect(page.getByRole("timer")).toHaveText("0:00.000");
    for (let frame = 1; frame < video.frames; frame++) {
      await page.keyboard.press("ArrowRight");
      await expectFrame(frame);
    }
    await page.keyboard.press("ArrowRight");
    for (let step = 0; step < 15; step++) await page.keyboard.press("ArrowLeft");
    await expectFrame(video.frames - 16);
    await page.keyboard.press("End");
    await expectFrame(video.frames - 1);
  });
}

test("a trial cut from a recording shows no frame of its neighbours @video", async ({ page }) => {
  const { tools, expectFrame } = await openTrial(page, { frames: 90 }, [
    [Math.round(40 * FRAME_MS), Math.round(55 * FRAME_MS)],
  ]);
  const seen = await tools.evaluateHandle(({ numberOnScreen }) => {
    const numbers = new Set<number>();
    const look = () => {
      numbers.add(numberOnScreen());
      requestAnimationFrame(look);
    };
    look();
    return numbers;
  });
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  for (const key of ["End", "ArrowRight", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await expectFrame(54);
  for (const key of ["Home", "ArrowLeft", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  await expectFrame(40);

  // An event at 0.000 s belongs to this trial.
  for (const key of ["[", "]", "s", "\\", "Space"]) await page.keyboard.press(key);
  await page.locator("video").evaluate(async (element) => {
    for (let times = 0; times < 2; times++)
      await new Promise((resolve) => element.addEventListener("playing", resolve));
  });
  const numbers = await seen.evaluate((all) => [...all]);
  expect([Math.min(...numbers), Math.max(...numbers)]).toEqual([40, 54]);
  expect((await storedLabels(page)).labels[0]!.events).toMatchObject([
    { cue: "smile", onsetMs: 0, offsetMs: 33 },
  ]);
});

test("a trial cut from open-GOP H.264 plays through @video", async ({ page }) => {
  // 90 numbered frames at 30 fps, from x264 with open-gop=1:keyint=40:bframes=4. No browser can encode this.
  const bytes = new Uint8Array(readFileSync("e2e/fixtures/numbered-open-gop.mp4"));
  await page.addInitScript(dropLeadingFrames);
  const { expectFrame } = await openTrial(page, bytes, [[2400, 2900]]);
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  await expectFrame(86);
  await page.keyboard.press("Home");
  await expectFrame(72);
});

for (const isStamped of [true, false]) {
  const where = isStamped ? "" : ", where pictures carry no time";
  test(`a key pressed while playing at 29.97 fps marks the frame on screen, at double speed too${where} @video`, async ({
    page,
  }) => {
    if (!isStamped) await page.addInitScript(announceEarly);
    const { tools, passFrame } = await openTrial(page, { frames: 600 });
    const atKeys = await tools.evaluateHandle(({ numberOnScreen }) => {
      const numbers: number[] = [];
      const note = ({ key }: KeyboardEvent) => key.length === 1 && numbers.push(numberOnScreen());
      addEventListener("keydown", note);
      return numbers;
    });
    let frame = 0;
    for (const [rate, cue] of [
      ["1", "d"],
      ["1", "r"],
      ["2", "c"],
      ["2", "f"],
      ["2", "h"],
    ] as const) {
      await page.getByLabel("Speed").selectOption(rate);
      for (const key of ["[", "]", cue]) {
        await passFrame(frame + 2);
        await page.keyboard.press(key);
        frame = await atKeys.evaluate((numbers) => numbers.at(-1)!);
      }
    }
    await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
    const numbers = await atKeys.jsonValue();
    const { events } = (await storedLabels(page)).labels[0]!;
    const marked = events.map(({ onsetMs, offsetMs }) =>
      [onsetMs, offsetMs].map((ms) => Math.round(ms / FRAME_MS)),
    );
    expect(marked).toEqual([0, 3, 6, 9, 12].map((index) => [numbers[index], numbers[index + 1]! + 1]));
  });
}

test("a held cue is closed at the end of the clip, and its edges can be moved @video", async ({ page }) => {
  const { expectFrame } = await openTrial(page, { frames: 40, frameMs: 40 });
  for (const key of ["Home", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await expectFrame(25);
  await page.keyboard.down("s");
  await page.keyboard.press("Space");
  const bar = page.getByRole("button", { name: /^Smile from/ });
  await expect(bar).toHaveAccessibleName("Smile from 0:01.000 to 0:01.600");
  await page.keyboard.up("s");

  const box = (await bar.boundingBox())!;
  await page.mouse.move(box.x, box.y + 5);
  await page.mouse.down();
  await page.mouse.move(box.x - (box.width * 380) / 600, box.y + 5, { steps: 4 });
  await page.mouse.up();
  await expect(bar).toHaveAccessibleName("Smile from 0:00.600 to 0:01.600");

  await bar.click();
  await page.keyboard.press("ArrowRight");
  await expectFrame(16);
  await page.keyboard.press("]");
  expect((await storedLabels(page)).labels[0]!.events).toMatchObject([{ onsetMs: 600, offsetMs: 680 }]);
  await page.keyboard.press(">");
  await expect
    .poll(async () => Math.round((((await bar.boundingBox())!.width / box.width) * 600) / 10))
    .toBe(16);
  await page.keyboard.press("Delete");
  expect((await storedLabels(page)).labels).toMatchObject([{ events: [], marks: { smile: "present" } }]);
});

test("a long trial plays and steps across the parts that it is read in @video", async ({ page }) => {
  // Its parts are five minutes long.
  const { expectFrame, passFrame } = await openTrial(page, { frames: 320, frameMs: 950, isSilent: true });
  await page.keyboard.press("End");
  for (let frame = 318; frame >= 314; frame--) {
    await page.keyboard.press("ArrowLeft");
    await expectFrame(frame);
  }
  for (const frame of [315, 316]) {
    await page.keyboard.press("ArrowRight");
    await expectFrame(frame);
  }
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await passFrame(317);
  await expect(levelButton(page, "Unclear")).toBeDisabled();
});

test("a file that cannot be coded is refused with its cause @video", async ({ page }) => {
  await page.goto("./");
  const messages = await (
    await loadNumbered(page)
  ).evaluate(async ({ numberedVideo, probeVideo }) => {
    const mp4 = await numberedVideo({ frames: 60, container: "mp4" });
    const webm = await numberedVideo({ frames: 120 });
    const fiveHours = await numberedVideo({ frames: 2, frameMs: 9_000_000, isSilent: true });
    const files = [
      new Blob(),
      new Blob(["id,age\n1,4"]),
      mp4.slice(0, mp4.size / 2),
      webm.slice(0, webm.size / 3),
      fiveHours,
    ];
    return Promise.all(
      files.map((file) =>
        probeVideo(file).then(
          () => "accepted",
          (error: Error) => error.message,
        ),
      ),
    );
  });
  const causes = ["empty", "not an MP4", "cut short", "cut short", "limit of 4 hours"];
  expect(messages).toEqual(causes.map((cause) => expect.stringContaining(cause)));
});
