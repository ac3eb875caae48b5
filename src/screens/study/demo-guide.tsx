import { Link, useMatchRoute } from "@tanstack/react-router";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "../../ui/icon-button";
import { setGuideShown } from "../common/guide-state";
import { useSession } from "../common/session";
import styles from "./demo-guide.module.css";

const STEPS = [
  {
    title: "Have a go",
    to: "/study/$studyId/code",
    classroom: "Start a lesson below and tap a few codes, or go straight on: four lessons are coded already.",
    video: "Start the muted pass below and code a clip, or go straight on: 2,040 trials are coded already.",
  },
  {
    title: "Read a kappa",
    to: "/study/$studyId/agreement",
    classroom:
      "Kappa is how well two observers agree, beyond chance. Under “Rounds”, these two miss the criterion and then meet it.",
    video: "Kappa is how well two coders agree, beyond chance. A rare cue has a wide interval.",
  },
  {
    title: "See the plots",
    to: "/study/$studyId/analyse",
    classroom:
      "Choose a bar to see the observations behind it. “Transitions” shows which state follows which.",
    video:
      "See which cues go with uncertainty and, under “Task”, how it rises with difficulty. The report has every figure.",
  },
  {
    title: "Fit a model",
    to: "/study/$studyId/models",
    classroom:
      "Under “Compare models”, press Compare to train detectors and test them on students they never saw.",
    video:
      "Press Train. The simulated cues are rare, so even a perfect reading of the model's five would give an AUC of about 0.73.",
  },
] as const;

/** Leads a newcomer through a demo study, with a tip for the step that is open. */
export function DemoGuide(): ReactNode {
  const { study } = useSession();
  const matches = useMatchRoute();
  const [isClosed, setClosed] = useState(false);
  if (isClosed) return null;
  const close = (): void => {
    setGuideShown(study.id, false);
    setClosed(true);
  };
  const current = STEPS.find(({ to }) => matches({ to }));
  return (
    <aside aria-label="Try this" className={styles.guide}>
      <div className={styles.inner}>
        <strong>Try this</strong>
        <ol>
          {STEPS.map(({ title, to }) => (
            <li key={to}>
              <Link
                to={to}
                params={{ studyId: study.id }}
                search={study.kind === "classroom" && to.endsWith("models") ? { section: "compare" } : {}}
                activeOptions={{ includeSearch: false }}
              >
                {title}
              </Link>
            </li>
          ))}
        </ol>
        <IconButton label="Close the guide" icon={X} onPress={close} />
        {current && <p>{current[study.kind]}</p>}
      </div>
    </aside>
  );
}
