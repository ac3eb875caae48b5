import type { ReactNode } from "react";
import styles from "./video-setup.module.css";

export function DetailList({
  details,
}: {
  details: readonly (readonly [name: string, value: string])[];
}): ReactNode {
  return (
    <dl className={styles.details}>
      {details.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
