import * as marks from "@observablehq/plot";
import { type ReactNode, useEffect, useRef } from "react";
import styles from "./plot.module.css";

export type Marks = typeof marks;

interface PlotProps {
  /** What the plot shows, for someone who cannot see it. */
  label: string;
  /** Observable Plot's options. Colours are tokens, such as `var(--accent)`, so that they follow the theme. */
  draw: (Plot: Marks, width: number) => marks.PlotOptions;
}

export function Plot({ label, draw }: PlotProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    let drawnWidth = 0;
    const redraw = (): void => {
      const width = element.clientWidth;
      // A plot that has left the page has no width.
      if (width === 0 || width === drawnWidth) return;
      drawnWidth = width;
      const figure = marks.plot({ width, ...draw(marks, width) });
      figure.ariaHidden = "true";
      element.replaceChildren(figure);
    };
    redraw();
    // Redrawing changes the height, which a resize observer must not do within its own frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(redraw));
    observer.observe(element);
    return () => observer.disconnect();
  }, [draw]);
  return <div ref={frame} className={styles.plot} role="img" aria-label={label} />;
}
