import type { ReactNode } from "react";
import type { Dot } from "../../../study/dot-task/dot-arrays";
import type { Side } from "../../../study/dot-task/trial-plan";
import { CHARACTERS } from "./characters";

export function DotPanel({
  side,
  dots,
  className,
}: {
  side: Side;
  dots: readonly Dot[];
  className?: string;
}): ReactNode {
  const { colour } = CHARACTERS[side];
  return (
    <svg viewBox="0 0 1 1" className={className} aria-hidden>
      <rect
        x="0.008"
        y="0.008"
        width="0.984"
        height="0.984"
        rx="0.07"
        fill="white"
        stroke={colour}
        strokeWidth="0.016"
      />
      {dots.map(({ x, y, radius }, index) => (
        <circle key={index} cx={x} cy={y} r={radius} fill={colour} />
      ))}
    </svg>
  );
}
