import type { ReactNode } from "react";
import { LogsCard } from "./logs-card";
import type { Overview } from "./overview";
import { PostureCard } from "./posture-card";
import { TableCard } from "./table-card";
import { TimelineCard } from "./timeline-card";

export function Inputs({ overview }: { overview: Overview }): ReactNode {
  return (
    <>
      <LogsCard sources={overview.sources} />
      {overview.sources.length > 0 && overview.lessons.length > 0 && (
        <TimelineCard lessons={overview.lessons} />
      )}
      <PostureCard recordings={overview.recordings} streamless={overview.streamless} />
      <TableCard overview={overview} />
    </>
  );
}
