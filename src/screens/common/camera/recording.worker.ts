import { expose } from "comlink";
import { RecordingFile } from "../../../device/recording-files";
import { RecordingEncoder, type RecordingShape } from "../../../media/recording-encoder";
import { addRecording, explainFailure, keepRoom } from "./recording-intake";

let open: { file: RecordingFile; encoder: RecordingEncoder } | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** One after another. Once one has failed, so does every later one. */
function inTurn(work: (encoder: RecordingEncoder) => Promise<void>): Promise<void> {
  const done = queue.then(() => open && work(open.encoder));
  queue = done;
  return done;
}

const api = {
  async open(study: string, id: string, shape: RecordingShape): Promise<void> {
    await keepRoom(study, id);
    const file = await RecordingFile.open(study, id);
    try {
      open = { file, encoder: await RecordingEncoder.open(file, shape) };
    } catch (error) {
      file.close();
      throw error;
    }
  },

  addPicture: (picture: ImageBitmap, clipMs: number): Promise<void> =>
    inTurn((encoder) => encoder.addPicture(picture, clipMs)),

  addSound: (samples: Float32Array, clipMs: number): Promise<void> =>
    inTurn((encoder) => encoder.addSound(samples, clipMs)),

  async close(): Promise<void> {
    try {
      await inTurn((encoder) => encoder.close());
    } finally {
      open?.file.close();
    }
  },

  addRecording: (...args: Parameters<typeof addRecording>) => addRecording(...args).catch(explainFailure),
};

export type RecordingWorker = typeof api;

expose(api);
