import { maxIndex, sum } from "d3-array";
import type { ReactNode } from "react";
import type { LearntCodebook } from "../../study/records/model";
import type { StoredTree } from "../../study/records/training-run";
import { counted, percent } from "../../ui/wording";
import styles from "./tree-drawing.module.css";

interface Props {
  tree: StoredTree;
  codebook: LearntCodebook;
}

/** Nested lists, joined by lines. It grows downwards, so it fits a phone and reads aloud in order. */
export function TreeDrawing(props: Props): ReactNode {
  return (
    <ul className={styles.tree} aria-label="Decision tree">
      <Node {...props} answer={null} />
    </ul>
  );
}

function Node({
  tree: { counts, question },
  codebook,
  answer,
}: Props & { answer: string | null }): ReactNode {
  const { levels } = codebook.label;
  const total = sum(counts);
  const share = percent(counts.at(-1)! / total);
  return (
    <li>
      <div className={question ? styles.question : styles.leaf}>
        {answer && <span className={styles.answer}>{answer}</span>}
        <strong>{question ? `${codebook.cues[question.cue]?.name}?` : levels[maxIndex(counts)]?.name}</strong>
        <span className={styles.share} aria-hidden>
          <span style={{ width: share }} />
        </span>
        <small>
          {share} of {counted(total, "trial")} “{levels.at(-1)?.name}”
        </small>
      </div>
      {question && (
        <ul>
          <Node tree={question.present} codebook={codebook} answer="Yes" />
          <Node tree={question.absent} codebook={codebook} answer="No" />
        </ul>
      )}
    </li>
  );
}
