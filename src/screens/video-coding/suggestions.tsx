import { useQuery } from "@tanstack/react-query";
import { greatest } from "d3-array";
import { type ReactNode, useEffect } from "react";
import { studyQuery } from "../../store/queries";
import { readBodies, readRecord } from "../../store/reads";
import { assignmentKind } from "../../study/records/assignment";
import { coderKind } from "../../study/records/coder";
import { goldTaskKind } from "../../study/records/gold";
import { labelKind } from "../../study/records/label";
import { type Suggestion, suggestionKind } from "../../study/records/suggestion";
import { unassistable } from "../../study/video/assistance";
import { markOf, withMark } from "../../study/video/label-edits";
import { cuesOf, type Place } from "../../study/video/two-pass";
import { Button } from "../../ui/button";
import { Row } from "../../ui/layout";
import { formatProbability } from "../../ui/wording";
import { useSession } from "../common/session";
import type { Coding, CodingProps } from "./coding";
import styles from "./sheet.module.css";

const LIKELY = 0.5;

/** Nothing is marked until the coder accepts it, and nothing is shown until their label is on disk as assisted. */
export function Suggestions({
  coding,
  place,
  work,
}: Pick<CodingProps, "place" | "work"> & { coding: Coding }): ReactNode {
  const { draft, pass } = coding;
  const study = useSession().study.id;
  const watched = [suggestionKind, assignmentKind, goldTaskKind];
  const query = studyQuery(study, ["suggestion", place.coder, place.trial], watched, () =>
    readSuggestion(study, place),
  );
  const suggestion = useQuery(query).data;
  // A pass that was finished unaided stays so.
  const isOffered = Boolean(suggestion) && !draft.wasFinished && draft.state.mode !== "locked";
  useEffect(() => {
    if (isOffered) draft.markAssisted();
  }, [draft, isOffered]);
  if (!suggestion || !isOffered || !work.labels[pass]?.assisted) return null;

  const likely = cuesOf(draft.codebook, pass).flatMap((cue) => {
    const probability = suggestion.cues.find(({ id }) => id === cue.id)?.probability ?? 0;
    return probability >= LIKELY ? [{ ...cue, probability }] : [];
  });
  const likeliest = greatest(suggestion.levels, ({ probability }) => probability);
  const level = pass === "muted" && draft.codebook.label.levels.find(({ id }) => id === likeliest?.id);
  return (
    <section className={styles.suggestions} aria-label="Model's suggestions">
      <p>
        {likely.length > 0 ? "A model suggests these." : "The model suggests no cue."} This trial is marked as
        assisted.
      </p>
      {likely.map(({ id, name, probability }) => {
        const mark = markOf(draft.state.label, id);
        return (
          <Row key={id} gap={1}>
            <span>
              {name} <small>{formatProbability(probability)}</small>
            </span>
            {mark ? (
              <small>{mark === "present" ? "Accepted" : "Rejected"}</small>
            ) : (
              <>
                <Button
                  aria-label={`Accept ${name}`}
                  onPress={() => draft.edit((label) => withMark(label, id, "present"))}
                >
                  Accept
                </Button>
                <Button
                  aria-label={`Reject ${name}`}
                  onPress={() => draft.edit((label) => withMark(label, id, "absent"))}
                >
                  Reject
                </Button>
              </>
            )}
          </Row>
        );
      })}
      {level && likeliest && (
        <Row gap={1}>
          <span>
            “{level.name}”{" "}
            <small>{formatProbability(likeliest.probability)}, or give another label below</small>
          </span>
          <Button aria-label={`Accept ${level.name}`} onPress={() => coding.giveLevel(level)}>
            Accept
          </Button>
        </Row>
      )}
    </section>
  );
}

/** Checked again here, because the trial may have got a second coder since the suggestion was made. */
async function readSuggestion(
  study: string,
  { coder, trial, participant }: Place,
): Promise<Suggestion | null> {
  const suggestion = await readRecord(study, suggestionKind, trial);
  if (!suggestion) return null;
  const coders = await readBodies(study, coderKind);
  const [assignments, gold, labels] = await Promise.all([
    readBodies(study, assignmentKind, participant),
    readBodies(study, goldTaskKind),
    Promise.all(coders.map(({ id }) => readBodies(study, labelKind, id, trial))),
  ]);
  return unassistable({ assignments, gold, labels: labels.flat() }, coder).has(trial)
    ? null
    : suggestion.body;
}
