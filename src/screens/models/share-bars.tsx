import type { ReactNode } from "react";
import { percent } from "../../ui/wording";
import styles from "./models.module.css";

/** From 0 to 1. A reference is marked on the bar. */
interface Share {
  share: number | null;
  reference?: number | null;
}

interface ShareBarsProps {
  label: string;
  /** Of the names, the shares and, where there are any, the references. */
  headers: [string, string, string?];
  rows: readonly (Share & { name: string; text?: string })[];
  format: (share: number | null) => string;
}

/** A table of numbers from 0 to 1, each with its bar. */
export function ShareBars({ label, headers, rows, format }: ShareBarsProps): ReactNode {
  return (
    <table className={styles.bars} aria-label={label}>
      <thead>
        <tr>
          {headers.map((header) => (
            <th key={header} scope="col">
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, share, reference, text }, index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td>
              <Bar share={share} reference={reference} text={text ?? format(share)} />
            </td>
            {reference !== undefined && <td>{format(reference)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Bar({ share, reference, text }: Share & { text: string }): ReactNode {
  return (
    <div className={styles.share}>
      <span className={styles.track}>
        <span className={styles.fill} style={{ width: percent(share ?? 0, 1) }} />
        {typeof reference === "number" && (
          <span className={styles.reference} style={{ left: percent(reference, 1) }} />
        )}
      </span>
      <strong>{text}</strong>
    </div>
  );
}
