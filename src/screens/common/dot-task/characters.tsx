import type { ReactNode } from "react";
import type { Side } from "../../../study/dot-task/trial-plan";

/** The two colours are about equally dark, so that neither side's dots stand out more. */
export const CHARACTERS: Record<Side, { name: string; colour: string }> = {
  left: { name: "Pip", colour: "#d9622b" },
  right: { name: "Wim", colour: "#2f86d0" },
};

const INK = "#33262b";

interface CharacterProps {
  side: Side;
  /** Arms up, eyes shut and mouth open. */
  isCheering?: boolean;
  className?: string;
}

export function Character({ side, isCheering = false, className }: CharacterProps): ReactNode {
  const { colour } = CHARACTERS[side];
  const arms = isCheering
    ? "M42 128Q22 116 16 94M158 128Q178 116 184 94"
    : "M42 130Q26 138 24 156M158 130Q174 138 176 156";
  return (
    <svg viewBox="0 0 200 200" className={className} aria-hidden strokeLinecap="round" strokeLinejoin="round">
      <ellipse cx="100" cy="191" rx="58" ry="7" fill={INK} opacity="0.12" />
      <path d={arms} fill="none" stroke={colour} strokeWidth="15" />
      <path d="M64 184h18M118 184h18" stroke={colour} strokeWidth="17" />
      {side === "left" ? <PipBody /> : <WimBody />}
      <Face isCheering={isCheering} glance={side === "left" ? 2 : -2} />
    </svg>
  );
}

/** Round, with long ears and a tuft. */
function PipBody(): ReactNode {
  return (
    <>
      <path d="M48 84Q18 44 38 10Q76 24 84 60ZM152 84Q182 44 162 10Q124 24 116 60Z" fill="#f08442" />
      <path d="M54 68Q37 46 44 27Q65 38 70 58ZM146 68Q163 46 156 27Q135 38 130 58Z" fill="#ffd3b0" />
      <path d="M100 56Q96 40 86 38M100 56Q102 36 112 32" fill="none" stroke="#d9622b" strokeWidth="6" />
      <ellipse cx="100" cy="117" rx="68" ry="66" fill="#f08442" />
      <path d="M56 167Q62 142 100 142T144 167Q126 183 100 183T56 167Z" fill="#ffe6cf" />
    </>
  );
}

/** Shaped like a drop, with two feelers. */
function WimBody(): ReactNode {
  return (
    <>
      <path d="M84 50Q80 28 62 22M116 50Q120 28 138 22" fill="none" stroke="#2f86d0" strokeWidth="6" />
      <path
        d="M58 8l11 12-11 12-11-12ZM142 8l11 12-11 12-11-12Z"
        fill="#ffcf4a"
        stroke="#ffcf4a"
        strokeWidth="5"
      />
      <path
        d="M100 42C146 42 168 92 168 136C168 172 140 183 100 183S32 172 32 136C32 92 54 42 100 42Z"
        fill="#55a8ec"
      />
      <path d="M56 175Q60 144 100 144T144 175Q128 183 100 183T56 175Z" fill="#d9eeff" />
    </>
  );
}

function Face({ isCheering, glance }: { isCheering: boolean; glance: number }): ReactNode {
  return (
    <>
      <path d="M52 123h9M139 123h9" stroke="#ff9fa8" strokeWidth="12" />
      {isCheering ? (
        <>
          <path d="M64 104Q76 88 88 104M112 104Q124 88 136 104" fill="none" stroke={INK} strokeWidth="6" />
          <path d="M85 118H115Q114 138 100 138T85 118Z" fill={INK} stroke={INK} strokeWidth="3" />
          <path d="M96 133h8" stroke="#ff8590" strokeWidth="8" />
        </>
      ) : (
        <>
          {[76, 124].map((x) => (
            <g key={x}>
              <ellipse cx={x} cy="99" rx="14" ry="16" fill="white" />
              <ellipse cx={x + glance} cy="100" rx="8.5" ry="10" fill={INK} />
              <ellipse cx={x + glance + 3} cy="96" rx="3" ry="3" fill="white" />
            </g>
          ))}
          <path d="M88 123Q100 135 112 123" fill="none" stroke={INK} strokeWidth="5" />
        </>
      )}
    </>
  );
}
