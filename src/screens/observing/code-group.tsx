import { type CSSProperties, memo, type ReactNode } from "react";
import type { Tap } from "../../study/classroom/lesson-taps";
import type { KeyedDimension } from "./keys";
import { PadButton } from "./pad-button";
import styles from "./code-group.module.css";

interface CodeGroupProps extends KeyedDimension {
  chosen: string | null;
  isOff: boolean;
  showsNames: boolean;
  onTap: (tap: Tap) => void;
}

/** One dimension's buttons. Where they lie depends on the scheme and the screen alone. */
export const CodeGroup = memo(function CodeGroup(props: CodeGroupProps): ReactNode {
  const { dimension, choices, chosen, isOff, showsNames, onTap } = props;
  const columns = choices.length <= 4 ? 2 : Math.min(4, Math.ceil(choices.length / 2));
  const rows = Math.ceil(choices.length / columns);
  const grid = { "--columns": columns, "--rows": rows, "--last-span": rows * columns - choices.length + 1 };
  return (
    <div role="group" aria-label={dimension.name} className={styles.group} style={grid as CSSProperties}>
      <span aria-hidden className={styles.name}>
        {showsNames ? dimension.name : dimension.name.slice(0, 3)}
      </span>
      <div className={styles.codes}>
        {choices.map(({ code, key }) => (
          <PadButton
            key={code.id}
            className={styles.code}
            aria-label={`${code.short}: ${code.name}`}
            aria-pressed={code.id === chosen}
            aria-keyshortcuts={key}
            isOff={isOff}
            onTap={() => onTap({ type: "code", dimension: dimension.id, code: code.id })}
          >
            {code.short}
            {showsNames && <small>{code.name}</small>}
            {key && <kbd aria-hidden>{key.toUpperCase()}</kbd>}
          </PadButton>
        ))}
      </div>
    </div>
  );
});
