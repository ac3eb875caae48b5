import { clsx } from "clsx";
import { type CSSProperties, type ReactNode, useId } from "react";
import styles from "./layout.module.css";

interface BoxProps {
  children: ReactNode;
  /** A step of the spacing scale. */
  gap?: 1 | 2 | 3 | 4 | 5 | 6;
  className?: string;
}

/** The page's main column. */
export function Page({ children }: { children: ReactNode }): ReactNode {
  return <main className={styles.page}>{children}</main>;
}

export function Stack({ children, gap = 4, className }: BoxProps): ReactNode {
  return (
    <div className={clsx(styles.stack, className)} style={{ gap: `var(--space-${gap})` }}>
      {children}
    </div>
  );
}

export function Row({
  children,
  gap = 3,
  className,
  align = "center",
  justify = "start",
}: BoxProps & {
  align?: "start" | "center" | "end";
  justify?: "start" | "center" | "end" | "space-between";
}): ReactNode {
  const style = { gap: `var(--space-${gap})`, alignItems: align, justifyContent: justify };
  return (
    <div className={clsx(styles.row, className)} style={style}>
      {children}
    </div>
  );
}

/** As many equal columns as fit. */
export function Columns({ children, minWidth = 320 }: { children: ReactNode; minWidth?: number }): ReactNode {
  return (
    <div className={styles.columns} style={{ "--column-width": `${minWidth}px` } as CSSProperties}>
      {children}
    </div>
  );
}

/** A titled region of a page. */
export function Card(props: {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section className={styles.card} aria-labelledby={id}>
      <Row justify="space-between" align="start">
        <Stack gap={1} className={styles.heading}>
          <h2 id={id}>{props.title}</h2>
          {props.description && <Muted>{props.description}</Muted>}
        </Stack>
        {props.actions && <Row gap={2}>{props.actions}</Row>}
      </Row>
      {props.children}
    </section>
  );
}

export function Muted({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.muted}>{children}</p>;
}

/** Says what to do next, and holds the button for it. */
export function EmptyState(props: { title: string; children: ReactNode; action?: ReactNode }): ReactNode {
  return (
    <div className={styles.empty}>
      <h2>{props.title}</h2>
      <Muted>{props.children}</Muted>
      {props.action && <Row justify="center">{props.action}</Row>}
    </div>
  );
}
