import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense } from "react";
import { recordQuery } from "../../../store/queries";
import { syncServerKind } from "../../../study/records/sync-server";
import { useSession } from "../session";

// All that a study without a server ever loads of sync.

const Chip = lazy(async () => ({ default: (await import("./sync-chip")).SyncChip }));
const Runner = lazy(async () => ({ default: (await import("./sync-runner")).SyncRunner }));

/** Syncs the open study for as long as it is rendered. */
export function Syncing(): ReactNode {
  const url = useServer();
  return <Suspense>{url && <Runner url={url} />}</Suspense>;
}

/** Sync in a word or two. It is no link on a coding screen, where a stray tap must not lead away. */
export function SyncStatus({ isLink = false }: { isLink?: boolean }): ReactNode {
  return <Suspense>{useServer() && <Chip isLink={isLink} />}</Suspense>;
}

function useServer(): string | undefined {
  return useQuery(recordQuery(useSession().study.id, syncServerKind)).data?.body.url;
}
