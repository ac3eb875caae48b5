import type { ReactNode } from "react";
import { Sections } from "../../ui/sections";
import { CodersCard } from "../common/coders-card";
import { useSession } from "../common/session";
import { AssignmentCard } from "./assignment-card";
import { CodebookSection } from "./codebook-section";
import { CollectSection } from "./collect-section";
import { StorageCard } from "./storage-card";
import { TrialsSection } from "./trials-section";
import { VideosSection } from "./videos-section";

export function VideoSetup(): ReactNode {
  const codebook = { id: "codebook", title: "Codebook", content: <CodebookSection /> };
  const sections =
    useSession().coder.role === "lead"
      ? [
          { id: "videos", title: "Videos", content: <VideosSection /> },
          { id: "collect", title: "Collect", content: <CollectSection /> },
          { id: "trials", title: "Trials", content: <TrialsSection /> },
          codebook,
          {
            id: "coders",
            title: "Coders",
            content: (
              <>
                <CodersCard />
                <AssignmentCard />
              </>
            ),
          },
        ]
      : [
          codebook,
          { id: "videos", title: "Videos", content: <StorageCard /> },
          { id: "coders", title: "Coders", content: <CodersCard /> },
        ];
  return <Sections label="Set up" sections={sections} />;
}
