import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Study } from "../../study/records/study";
import { Badge } from "../../ui/notice";
import { ThemeButton } from "../../ui/theme";
import styles from "./app-bar.module.css";

export function AppBar(props: { study?: Study; actions?: ReactNode; children?: ReactNode }): ReactNode {
  const { study } = props;
  return (
    <header className={styles.bar}>
      <div className={styles.inner}>
        <div className={styles.top}>
          <Link to="/" className={styles.brand} aria-label="Cuebook: all studies">
            <img src="./icon.svg" alt="" width={32} height={32} />
            {!study && "Cuebook"}
          </Link>
          <div className={styles.title}>
            {study && <h1>{study.title}</h1>}
            {study?.simulated && <Badge tone="warning">Simulated data</Badge>}
          </div>
          {props.actions}
          <ThemeButton />
        </div>
        {props.children}
      </div>
    </header>
  );
}
