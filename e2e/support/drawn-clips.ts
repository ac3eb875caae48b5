import type { Page } from "@playwright/test";
import type { DrawnClip, DrawnClipOptions } from "../../src/media/drawn-clip";
import { loadInPage } from "./in-page";

/** Ready for a file chooser's `setFiles`, with the truth about what it shows. */
export interface DrawnFile extends Omit<DrawnClip, "video"> {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

const drawn = new Map<string, DrawnFile>();

/**
 * Clips of a drawn child, encoded in the page, which must already show the app. Name them `*.webm`. The same
 * options give the same file for the rest of the run.
 */
export async function drawnClips(page: Page, clips: (DrawnClipOptions & { name: string })[]) {
  const module = await loadInPage<typeof import("../../src/media/drawn-clip")>(
    page,
    new URL("../../src/media/drawn-clip.ts", import.meta.url),
  );
  const files: DrawnFile[] = [];
  for (const clip of clips) {
    const key = JSON.stringify(clip);
    if (!drawn.has(key)) {
      const { dataUrl, ...truth } = await module.evaluate(async ({ drawClip }, options) => {
        const { video, ...rest } = await drawClip(options);
        const reader = new FileReader();
        reader.readAsDataURL(video);
        await new Promise((resolve) => reader.addEventListener("load", resolve));
        return { ...rest, dataUrl: reader.result as string };
      }, clip);
      const buffer = Buffer.from(dataUrl.split(",")[1]!, "base64");
      drawn.set(key, { ...truth, name: clip.name, mimeType: "video/webm", buffer });
    }
    files.push(drawn.get(key)!);
  }
  return files;
}
