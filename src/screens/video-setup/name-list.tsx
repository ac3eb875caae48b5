import type { ReactNode } from "react";
import styles from "./video-setup.module.css";

const SHOWN = 5;

/** A few file names, with the rest behind a disclosure. */
export function NameList({ names }: { names: readonly string[] }): ReactNode {
  return (
    <div className={styles.names}>
      {names.slice(0, SHOWN).join("\n")}
      {names.length > SHOWN && (
        <details>
          <summary>{(names.length - SHOWN).toLocaleString("en")} more</summary>
          {names.slice(SHOWN).join("\n")}
        </details>
      )}
    </div>
  );
}
