import { type ReactNode, useEffect, useState } from "react";
import { capturePictures, type PictureCapture } from "../../media/camera-capture";
import { type PictureFault, PictureWatch } from "../../media/picture-watch";
import { DEFAULT_SETTINGS } from "../../study/dot-task/settings";
import { Notice } from "../../ui/notice";

const ADVICE: Record<PictureFault, string> = {
  blank: "The camera shows nothing. Uncover the lens, or put on a light.",
  frozen: "The camera's picture froze. Wait until it moves again.",
};

export function PictureNotice({ fault }: { fault: PictureFault | null }): ReactNode {
  return fault && <Notice tone="error">{ADVICE[fault]}</Notice>;
}

/** What is wrong with the picture of a camera that is not being recorded. */
export function usePictureFault(stream: MediaStream | null): PictureFault | null {
  const [fault, setFault] = useState<PictureFault | null>(null);
  useEffect(() => {
    if (!stream) return undefined;
    const closed = new AbortController();
    let pictures: PictureCapture;
    const watch = new PictureWatch(() => pictures.sample());
    capturePictures(stream, closed.signal, (pageMs) => watch.addFrame(pageMs)).then(
      (opened) => {
        pictures = opened;
        watch.follow(DEFAULT_SETTINGS.spoilingMs, setFault, closed.signal);
      },
      () => closed.signal.aborted || setFault("frozen"),
    );
    return () => {
      closed.abort();
      setFault(null);
    };
  }, [stream]);
  return fault;
}
