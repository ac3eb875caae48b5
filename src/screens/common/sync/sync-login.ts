import { useSyncExternalStore } from "react";
import { LiveState } from "../../../device/live-state";
import { commit } from "../../../store/commit";
import { readRecord } from "../../../store/reads";
import { type KeptLogin, type Login, loginKind } from "../../../study/records/sync-state";
import { sealLogin } from "../../../sync/sealed-login";
import { useRecord, useSession } from "../session";

const STORAGE_KEY = "cuebook.sync-login";

/** `coder` is null between joining a study and saying who is coding. */
interface Held {
  login: KeptLogin;
  study: string;
  coder: string | null;
}

/** The login of this tab alone. It survives a reload, but not closing the tab or a change of coder. */
class TabLogin extends LiveState<{ held: Held | null }> {
  hold(held: Held | null): void {
    if (held) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(held));
    else sessionStorage.removeItem(STORAGE_KEY);
    this.update({ held });
  }
}

const tab = new TabLogin({ held: JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") as Held | null });

/** The login that the person at this screen may use for that database. */
export function useLogin(url: string): KeptLogin | null {
  const { coder } = useSession();
  const { held } = useSyncExternalStore(tab.subscribe, () => tab.state);
  const kept = useRecord(loginKind)?.body;
  const own = held && (held.coder ?? coder.id) === coder.id ? held.login : null;
  return [own, kept].find((login) => login?.url === url) ?? null;
}

export async function keepLogin(typed: Held & { login: Login }, where: "tab" | "device"): Promise<void> {
  const held = { ...typed, login: await sealLogin(typed.study, typed.login) };
  const change = where === "device" ? loginKind.put(held.login) : loginKind.remove(held.login);
  await commit({ study: held.study, author: null }, [change]);
  tab.hold(where === "tab" ? held : null);
}

export async function forgetLogin(study: string): Promise<void> {
  tab.hold(null);
  await commit({ study, author: null }, [loginKind.remove({ url: "", name: "", password: "" })]);
}

/** Seals a password that the first release kept as it was typed. */
export async function sealKeptLogin(study: string): Promise<void> {
  const kept = (await readRecord(study, loginKind))?.body;
  if (kept && "password" in kept)
    await commit({ study, author: null }, [loginKind.put(await sealLogin(study, kept))]);
}

/** Ties the tab's login to the first coder who works under it, and drops it when another takes over. */
export function claimLogin(study: string, coder: string): void {
  const { held } = tab.state;
  if (!held || held.coder === coder) return;
  if (held.coder !== null) tab.hold(null);
  else if (held.study === study) tab.hold({ ...held, coder });
}
