import { Link, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Loading } from "./loading";
import styles from "./sections.module.css";

export interface Section {
  id: string;
  title: string;
  content: ReactNode;
}

/** The parts of a tab, one at a time. Each has its own URL, `?section=id`. */
export function Sections({ label, sections }: { label: string; sections: readonly Section[] }): ReactNode {
  const search = useSearch({ strict: false });
  const shown = sections.find(({ id }) => id === search.section) ?? sections[0];
  return (
    <>
      <nav aria-label={label} className={styles.sections}>
        {sections.map(({ id, title }) => (
          <Link key={id} to="." search={{ section: id }} aria-current={id === shown?.id ? "page" : undefined}>
            {title}
          </Link>
        ))}
      </nav>
      <Loading key={shown?.id}>{shown?.content}</Loading>
    </>
  );
}
