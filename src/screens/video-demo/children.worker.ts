import { expose } from "comlink";
import { commit } from "../../store/commit";
import { DEMO_AUTHORSHIP, DEMO_SEED } from "./demo-study";
import { simulatedChildren } from "./simulated-children";

const api = { store: (): Promise<void> => commit(DEMO_AUTHORSHIP, simulatedChildren(DEMO_SEED)) };

export type ChildrenWorker = typeof api;

expose(api);
