import type { Backend } from "../../learn/backend";
import type { TaskControls } from "../../ui/task";
import { useCommit, useSession } from "../common/session";
import type { RunContext } from "./model-run";

export function useRunContext(backend: Backend): (controls: TaskControls) => RunContext {
  const { study } = useSession();
  const commit = useCommit();
  return (controls) => ({ ...controls, study: study.id, commit, backend });
}
