import { Video } from "lucide-react";
import type { ReactNode } from "react";
import type { Model } from "../../../study/records/model";
import { LinkButton } from "../../../ui/button";
import { liveRefusal } from "./live-fit";

/** Draws nothing for a model that cannot run live. */
export function LiveLink({ model }: { model: Model }): ReactNode {
  return (
    !liveRefusal(model) && (
      <LinkButton to="." search={{ section: "live", model: model.id }}>
        <Video aria-hidden /> Run live
      </LinkButton>
    )
  );
}
