import {
  type Annotation,
  annotation,
  type AnnotationFile,
  newAnnotationFile,
} from "../study/exchange/annotation";
import { secondsToMs } from "./numbers";
import { layOutTiers, type Tier } from "./tiers";

/** Praat reads only free-standing numbers, quoted text and flags, which is why one reader serves both forms. */
const TOKEN =
  /"([^"]*(?:""[^"]*)*)"|![^\n]*|\[\d*\]|<(\w+)>|(?<![\w.])([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)(?![\w.])/gi;

/** Reads the long and the short form. An interval without text is the gap between annotations. */
export function readTextGrid(text: string, source: string): AnnotationFile {
  const file = newAnnotationFile("Praat TextGrid");
  const values = new Values(text);
  values.text();
  if (values.text() !== "TextGrid") throw new Error("The file is from Praat, but it is not a TextGrid.");
  values.number();
  file.sources.set(source, { durationMs: secondsToMs(values.number()) });
  const tierCount = values.flag() === "exists" ? values.number() : 0;
  for (let tier = 0; tier < tierCount; tier++) {
    const kind = values.text();
    if (kind !== "IntervalTier" && kind !== "TextTier")
      throw new Error(`Tier ${tier + 1} is of the unknown class “${kind}”.`);
    const dimension = values.text();
    values.number();
    values.number();
    for (let left = values.number(); left > 0; left--) {
      const onsetMs = secondsToMs(values.number());
      const offsetMs = kind === "IntervalTier" ? secondsToMs(values.number()) : onsetMs;
      const code = values.text().trim();
      if (offsetMs < onsetMs)
        file.problems.push({ line: 0, text: `An interval of tier “${dimension}” ends before it starts.` });
      else if (code || kind === "TextTier")
        file.annotations.push(annotation({ source, dimension, code, onsetMs, offsetMs }));
    }
  }
  values.end();
  return file;
}

/** Writes the long form. */
export function writeTextGrid(annotations: readonly Annotation[], durationMs: number): string {
  const tiers = layOutTiers(annotations);
  const endMs = Math.max(
    1,
    Math.round(durationMs),
    ...tiers.map((tier) => tier.annotations.at(-1)?.offsetMs ?? 0),
  );
  // Praat cannot open a TextGrid without a tier.
  if (tiers.length === 0)
    tiers.push({ dimension: "codes", participant: "", coder: "", isPoints: false, annotations: [] });
  const lines = [
    'File type = "ooTextFile"',
    'Object class = "TextGrid"',
    "",
    "xmin = 0",
    `xmax = ${endMs / 1000}`,
  ];
  lines.push("tiers? <exists>", `size = ${tiers.length}`, "item []:");
  const items = tiers.flatMap((tier, index) => [
    `    item [${index + 1}]:`,
    ...tierLines(tier, endMs).map((line) => `        ${line}`),
  ]);
  return `${[...lines, ...items].join("\n")}\n`;
}

function tierLines({ dimension, isPoints, annotations }: Tier, endMs: number): string[] {
  const entries: string[][] = [];
  let reachedMs = 0;
  const fillTo = (ms: number, code: string): void => {
    if (ms > reachedMs)
      entries.push([`xmin = ${reachedMs / 1000}`, `xmax = ${ms / 1000}`, `text = ${quoted(code)}`]);
    reachedMs = ms;
  };
  for (const { onsetMs, offsetMs, code } of annotations) {
    if (isPoints) entries.push([`number = ${onsetMs / 1000}`, `mark = ${quoted(code)}`]);
    else {
      fillTo(onsetMs, "");
      fillTo(offsetMs, code);
    }
  }
  if (!isPoints) fillTo(endMs, "");
  const name = isPoints ? "points" : "intervals";
  return [
    `class = "${isPoints ? "TextTier" : "IntervalTier"}"`,
    `name = ${quoted(dimension)}`,
    "xmin = 0",
    `xmax = ${endMs / 1000}`,
    `${name}: size = ${entries.length}`,
    ...entries.flatMap((fields, index) => [
      `${name} [${index + 1}]:`,
      ...fields.map((field) => `    ${field}`),
    ]),
  ];
}

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

class Values {
  readonly #tokens: IterableIterator<RegExpExecArray>;

  constructor(text: string) {
    this.#tokens = text.matchAll(TOKEN);
  }

  text(): string {
    return this.#take(1, "text in quotation marks").replaceAll('""', '"');
  }

  flag(): string {
    return this.#take(2, "<exists>");
  }

  number(): number {
    const value = Number(this.#take(3, "a number"));
    if (!Number.isFinite(value * 1e6)) throw new Error("The TextGrid is damaged: a time is out of range.");
    return value;
  }

  end(): void {
    const token = this.#next();
    if (token) throw damaged(token, "the end of the file, by the sizes that it declares");
  }

  #take(group: number, expected: string): string {
    const token = this.#next();
    if (!token) throw new Error("The TextGrid is cut short.");
    const value = token[group];
    if (value === undefined) throw damaged(token, expected);
    return value;
  }

  #next(): RegExpExecArray | undefined {
    for (;;) {
      const token = this.#tokens.next().value as RegExpExecArray | undefined;
      if (!token || !/^[![]/.test(token[0])) return token;
    }
  }
}

function damaged(token: RegExpExecArray, expected: string): Error {
  const line = token.input.slice(0, token.index).split("\n").length;
  return new Error(
    `The TextGrid is damaged: line ${line} has ${token[0].slice(0, 30)} in place of ${expected}.`,
  );
}
