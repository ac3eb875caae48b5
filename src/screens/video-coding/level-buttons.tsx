import { clsx } from "clsx";
import { type ReactNode, useId } from "react";
import type { Coding } from "./coding";
import styles from "./sheet.module.css";

/** The overall label. Nothing is chosen until the coder chooses it, not even their muted label. */
export function LevelButtons({ coding }: { coding: Coding }): ReactNode {
  const { draft, mayLabel, earlyTries } = coding;
  const { name, levels } = draft.codebook.label;
  const id = useId();
  return (
    <section className={styles.label} aria-labelledby={id}>
      <h2 id={id}>{name}</h2>
      <div className={styles.levels}>
        {levels.map((level, index) => (
          <button
            key={level.id}
            type="button"
            aria-label={level.name}
            aria-pressed={level.id === draft.state.label.level}
            aria-disabled={!mayLabel}
            aria-keyshortcuts={String(index + 1)}
            title={level.definition}
            onClick={() => coding.giveLevel(level)}
          >
            <kbd>{index + 1}</kbd>
            {level.name}
          </button>
        ))}
      </div>
      <p key={earlyTries} role="status" className={clsx(earlyTries > 0 && !mayLabel && styles.refused)}>
        {advice(coding)}
      </p>
    </section>
  );
}

function advice({ draft, mayLabel, earlyTries, mutedLevel }: Coding): string {
  if (draft.state.mode !== "coding") return "";
  if (!mayLabel) {
    return earlyTries > 0
      ? "Not yet: play the clip from start to end."
      : "Opens once the clip has played through.";
  }
  if (mutedLevel) return `Muted, you said “${mutedLevel.name}”. Enter confirms it.`;
  return draft.wasFinished ? "Finished. You can still change it." : "Cues left unmarked become absent.";
}
