import { expose } from "comlink";
import { drawClip } from "../../media/drawn-clip";

const api = { drawClip };

export type DrawingWorker = typeof api;

expose(api);
