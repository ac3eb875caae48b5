import { expose } from "comlink";
import { commitMany } from "../../store/commit";
import { DEMO_AUTHORSHIP, DEMO_SEED } from "./demo-study";
import { simulatedChildren } from "./simulated-children";

const api = {
  store(onProgress: (share: number) => void): Promise<void> {
    const changes = simulatedChildren(DEMO_SEED);
    return commitMany(DEMO_AUTHORSHIP, async () => ({ changes, changeCount: changes.length }), onProgress);
  },
};

export type ChildrenWorker = typeof api;

expose(api);
