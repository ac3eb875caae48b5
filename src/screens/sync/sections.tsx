import { lazy } from "react";
import type { Coder } from "../../study/records/coder";
import type { Section } from "../../ui/sections";

const SyncSection = lazy(async () => ({ default: (await import("./sync-section")).SyncSection }));
const TeamSection = lazy(async () => ({ default: (await import("./team-section")).TeamSection }));

/** What sync adds to the Data tab. */
export function syncSections({ role }: Coder): Section[] {
  return [
    { id: "sync", title: "Sync", content: <SyncSection /> },
    ...(role === "lead" ? [{ id: "team", title: "Team progress", content: <TeamSection /> }] : []),
  ];
}
