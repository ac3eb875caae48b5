import { useEffect, useEffectEvent, useState } from "react";
import { CODING_LOCK, holdAlone, holdShared } from "../../device/locks";
import { LessonDriver, type Surroundings } from "./lesson-driver";
import { loadRun } from "./stored-run";

type Hold =
  | { kind: "opening" }
  | { kind: "elsewhere" }
  | { kind: "failed"; error: unknown }
  | { kind: "open"; driver: LessonDriver };

/** Runs a lesson for as long as this tab is the one that has it. `takeOver` takes it from another tab. */
export function useLessonDriver(study: string, surroundings: Surroundings): [Hold, takeOver: () => void] {
  const [hold, setHold] = useState<Hold>({ kind: "opening" });
  const [takeOvers, setTakeOvers] = useState(0);
  const lesson = surroundings.lesson.id;
  const latest = useEffectEvent(() => surroundings);

  useEffect(() => {
    const stopped = new AbortController();
    const { signal } = stopped;
    let driver: LessonDriver | null = null;
    let changes = 0;
    const open = async (): Promise<void> => {
      const asked = changes;
      const loaded = await loadRun(study, lesson);
      if (signal.aborted || asked !== changes) return;
      driver = new LessonDriver(study, latest(), loaded);
      setHold({ kind: "open", driver });
    };
    holdShared(CODING_LOCK, signal);
    holdAlone(`cuebook-lesson/${study}/${lesson}`, { signal, steal: takeOvers > 0 }, (state) => {
      changes++;
      driver?.close(true);
      driver = null;
      if (state === "held") open().catch((error: unknown) => setHold({ kind: "failed", error }));
      else setHold({ kind: "elsewhere" });
    });
    return () => {
      driver?.close(false);
      stopped.abort();
    };
  }, [study, lesson, takeOvers]);

  useEffect(() => {
    if (hold.kind === "open") hold.driver.setSurroundings(surroundings);
  }, [hold, surroundings]);

  return [hold, () => setTakeOvers(takeOvers + 1)];
}
