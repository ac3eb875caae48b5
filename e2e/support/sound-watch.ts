import type { Page } from "@playwright/test";
import { loadNumbered } from "./numbered-study";

/** Notes everything that the page could get sound from, and answers with those that have any. */
export async function watchForSound(page: Page) {
  const watch = await (
    await loadNumbered(page)
  ).evaluateHandle(({ probeVideo }) => {
    const files: Blob[] = [];
    const made: string[] = [];
    const toUrl = URL.createObjectURL.bind(URL);
    URL.createObjectURL = (file) => {
      files.push(file as Blob);
      return toUrl(file);
    };
    for (const name of ["Audio", "AudioContext", "AudioDecoder", "MediaSource"] as const) {
      const construct = (target: new () => object, args: unknown[]) => {
        made.push(name);
        return Reflect.construct(target, args);
      };
      Object.assign(window, { [name]: new Proxy(window[name], { construct }) });
    }
    return async () => {
      const found = new Set(made.splice(0));
      const videos = files.splice(0).filter(({ type }) => type.startsWith("video/"));
      for (const file of videos) if ((await probeVideo(file)).hasAudio) found.add("file with sound");
      for (const element of document.querySelectorAll("video, audio")) {
        const { webkitAudioDecodedByteCount } = element as unknown as { webkitAudioDecodedByteCount: number };
        if (webkitAudioDecodedByteCount > 0) found.add("sound played");
      }
      return { videos: videos.length, sound: [...found].sort() };
    };
  });
  return () => watch.evaluate((report) => report());
}
