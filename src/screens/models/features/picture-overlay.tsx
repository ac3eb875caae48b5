import type { ReactNode } from "react";
import type { Size } from "../../../features/view";
import { clipKind } from "../../../study/records/clip";
import { useRecord } from "../../common/session";
import styles from "./features.module.css";

/** An SVG that lies exactly on a player's picture, in the clip's own pixels. */
export function PictureOverlay(props: { clip: string; children: (size: Size) => ReactNode }): ReactNode {
  const size = useRecord(clipKind, props.clip)?.body;
  return (
    size && (
      <svg className={styles.overlay} viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden>
        {props.children(size)}
      </svg>
    )
  );
}
