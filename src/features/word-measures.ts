import { mean, range, rollup } from "d3-array";
import type { Sequence } from "../study/records/features";
import type { Utterance } from "../study/records/label";
import { emptySequence, setStep, STEP_MS } from "./sequence";
import { type Vocabulary, WORD_WIDTH } from "./vocabulary";

const WORD_MEASURES = range(1, WORD_WIDTH + 1).map((n) => `glove${n}`);

/** GloVe has no contractions, so they are spelt out. */
const CONTRACTIONS: [RegExp, string][] = [
  [/\b(can'?t|cannot)\b/g, "can not"],
  [/\bwon'?t\b/g, "will not"],
  [/\bain'?t\b/g, "is not"],
  [/\b(do|does|did|is|are|was|were|has|have|could|would|should)nt\b/g, "$1 not"],
  [/n't\b/g, " not"],
  [/\blet's\b/g, "let us"],
  [/\b(it|that|he|she|there|here|what|who|where)'s\b/g, "$1 is"],
  [/'s\b/g, ""],
  [/'m\b/g, " am"],
  [/'re\b/g, " are"],
  [/'ve\b/g, " have"],
  [/'ll\b/g, " will"],
  [/'d\b/g, " would"],
];

/** Elsewhere "um" is a name and "er" a hospital room. These spellings are the ones that GloVe knows as fillers. */
const FILLERS: [RegExp, string][] = [
  [/^(u+h*m+|e+r+m+)$/, "umm"],
  [/^(h+m+|m{2,}|m+h+m+)$/, "hmm"],
  [/^(u+h+|er)$/, "uh"],
];

const NUMBERS =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty`.split(/\s+/);

/** Remarks in brackets, such as "[laughs]", are not speech. */
export function spokenWords(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replaceAll(/[’‘`]/g, "'")
    .replaceAll(/\[[^\]]*\]|\([^)]*\)/g, " ");
  const spelt = CONTRACTIONS.reduce((result, [from, to]) => result.replaceAll(from, to), plain);
  return (spelt.match(/[\p{L}\d]+/gu) ?? []).map(
    (word) => FILLERS.find(([pattern]) => pattern.test(word))?.[1] ?? NUMBERS[Number(word)] ?? word,
  );
}

/**
 * The child's words in real time. An utterance's words share its length evenly, and each is placed at the step in which
 * it starts. One that ends after `endMs` is left out. Null where no word is left.
 */
export function measureWords(
  transcript: readonly Utterance[],
  endMs: number | null,
  vocabulary: Vocabulary,
): Sequence | null {
  const placed = transcript
    .filter(({ speaker }) => speaker === "child")
    .flatMap(({ text, onsetMs, offsetMs }) =>
      spokenWords(text).flatMap((word, index, { length }) => {
        const atMs = (position: number): number => onsetMs + ((offsetMs - onsetMs) * position) / length;
        const vector = vectorOf(word, vocabulary);
        if (!vector || atMs(index + 1) > (endMs ?? Infinity)) return [];
        return [{ vector, step: Math.max(0, Math.floor(atMs(index) / STEP_MS)) }];
      }),
    );
  if (placed.length === 0) return null;
  const means = rollup(
    placed,
    (words) => range(WORD_WIDTH).map((column) => mean(words, ({ vector }) => vector[column])!),
    ({ step }) => step,
  );
  const sequence = emptySequence(WORD_MEASURES, Math.max(...means.keys()) + 1);
  for (const [step, vector] of means) setStep(sequence, step, vector);
  return sequence;
}

/** The source of the vectors lacks these two, so their nearest words stand in. */
const STAND_INS = new Map([
  ["i", "me"],
  ["a", "an"],
]);

/** A drawn-out word, such as "nooo" or "weeell", counts as the word itself. */
function vectorOf(word: string, vocabulary: Vocabulary): Float32Array | undefined {
  const shortened = (to: string): string => word.replaceAll(/(.)\1{2,}/g, to);
  return (
    vocabulary(STAND_INS.get(word) ?? word) ?? vocabulary(shortened("$1$1")) ?? vocabulary(shortened("$1"))
  );
}
