import { expose } from "comlink";
import { decodeQR } from "qr/decode.js";
import { merge, type MergeResult } from "../../../store/merge";
import { incomingRevision, parseLine } from "../../../study/incoming";

const api = {
  /** The text of the QR code in a picture, or null. A camera's next frame is a better bet than trying harder. */
  read(picture: ImageBitmap, source: "camera" | "photo"): string | null {
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!canvas) throw new Error("This browser cannot read pictures.");
    canvas.drawImage(picture, 0, 0);
    picture.close();
    const effort = source === "photo" ? { effort: Infinity, timeLimit: Infinity } : {};
    try {
      return decodeQR(canvas.getImageData(0, 0, width, height), effort);
    } catch {
      return null;
    }
  },

  merge(lines: string[]): Promise<MergeResult> {
    const { study } = parseLine(lines[0] ?? "");
    return merge(
      study,
      lines.map((line) => incomingRevision(study, line)),
    );
  },
};

export type QrWorker = typeof api;

expose(api);
