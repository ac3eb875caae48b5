import { type ReactNode, useEffect } from "react";
import { useSession } from "../session";
import { claimLogin, sealKeptLogin, useLogin } from "./sync-login";
import { runSync } from "./sync-run";

export function SyncRunner({ url }: { url: string }): ReactNode {
  const { study, coder } = useSession();
  const login = useLogin(url);
  useEffect(() => claimLogin(study.id, coder.id), [study.id, coder.id]);
  // If storage refuses, the login still works as it is, and sync reports the fault.
  useEffect(() => void sealKeptLogin(study.id).catch(() => {}), [study.id]);
  useEffect(() => {
    const closed = new AbortController();
    runSync(study.id, login, closed.signal);
    return () => closed.abort();
  }, [study.id, login]);
  return null;
}
