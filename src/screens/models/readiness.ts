import { counted } from "../../ui/wording";
import type { Stock } from "./stock.worker";

// Rules of thumb. With these, the 15% that is tested has about three children and ten positives.
const ENOUGH_CHILDREN = 20;
const ENOUGH_POSITIVES = 65;
const ENOUGH_OF_A_CUE = 30;

/** What there is too little of, a sentence each. Training may still go ahead. */
export function shortfalls({ children, highest, cues }: Stock, chosen: readonly string[]): string[] {
  const rare = cues.filter(({ id, present }) => chosen.includes(id) && present < ENOUGH_OF_A_CUE);
  return [
    children.length < ENOUGH_CHILDREN &&
      `Only ${counted(children.length, "child is", "children are")} labelled. ` +
        `Scores need about ${ENOUGH_CHILDREN} to say much about new children.`,
    highest.trials < ENOUGH_POSITIVES &&
      `${counted(highest.trials, "trial is", "trials are")} “${highest.name}”. ` +
        `About ${ENOUGH_POSITIVES} would put ten in the test set.`,
    rare.length > 0 &&
      `A cue needs about ${ENOUGH_OF_A_CUE} trials that show it: ${rare.map(({ name, present }) => `${name} has ${present}`).join(", ")}.`,
  ].filter((sentence) => sentence !== false);
}
