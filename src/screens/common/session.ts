import { useSuspenseQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { type Changes, commit } from "../../store/commit";
import { recordQuery, recordsQuery } from "../../store/queries";
import { refreshed } from "../../store/query-client";
import type { Current, KeyPart, RecordKind } from "../../study/record-kind";
import type { Coder } from "../../study/records/coder";
import type { Study } from "../../study/records/study";

/** The open study and the person using it. */
export interface Session {
  study: Study;
  coder: Coder;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("This screen needs an open study.");
  return session;
}

/** The open study's records of a kind whose key starts with `prefix`, kept up to date. Suspends while loading. */
export function useRecords<Body>(kind: RecordKind<Body>, ...prefix: KeyPart[]): Current<Body>[] {
  return useSuspenseQuery(recordsQuery(useSession().study.id, kind, ...prefix)).data;
}

export function useRecord<Body>(kind: RecordKind<Body>, ...key: KeyPart[]): Current<Body> | null {
  return useSuspenseQuery(recordQuery(useSession().study.id, kind, ...key)).data;
}

/** Commits as the session's coder. Resolves once the change is on disk and the screen's queries have it. */
export function useCommit(): (changes: Changes) => Promise<void> {
  const { study, coder } = useSession();
  return async (changes) => {
    await commit({ study: study.id, author: coder.id }, changes);
    await refreshed();
  };
}
