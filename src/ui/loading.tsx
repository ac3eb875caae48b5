import { type ReactNode, Suspense, useEffect, useReducer } from "react";
import { Progress } from "./progress";

const RETRY_MS = 12;
const QUIET_RETRIES = 25;

/**
 * A suspense boundary for local reads. React holds a fallback for 300 ms even when the data took 5, unless the
 * boundary renders again: so for that long it does, showing nothing, and only then shows progress.
 */
export function Loading({ children }: { children: ReactNode }): ReactNode {
  const [, retry] = useReducer((count: number) => count + 1, 0);
  return <Suspense fallback={<Waiting retry={retry} />}>{children}</Suspense>;
}

function Waiting({ retry }: { retry: () => void }): ReactNode {
  const [retries, count] = useReducer((before: number) => before + 1, 0);
  useEffect(() => {
    if (retries >= QUIET_RETRIES) return undefined;
    const timer = setTimeout(() => {
      count();
      retry();
    }, RETRY_MS);
    return () => clearTimeout(timer);
  }, [retries, retry]);
  return retries < QUIET_RETRIES ? <div aria-busy /> : <Progress label="Loading" share={null} />;
}
