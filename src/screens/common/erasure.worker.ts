import { expose } from "comlink";
import { erase, withdraw } from "../../store/erasure";

const api = { withdraw, erase };

export type ErasureWorker = typeof api;

expose(api);
