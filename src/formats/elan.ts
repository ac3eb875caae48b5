import { groups, rollup } from "d3-array";
import {
  type Annotation,
  annotation,
  type AnnotationFile,
  newAnnotationFile,
} from "../study/exchange/annotation";
import { layOutTiers } from "./tiers";
import { childrenOf, xmlElement, type XmlElement, xmlText } from "./xml";

/** ELAN has no points in time. On a tier of this type, an annotation of one millisecond stands for one. */
const POINT_TYPE = "cuebook-point";
const SPAN_TYPE = "cuebook-span";

type Span = [onsetMs: number, offsetMs: number];

/** Reads EAF 2.7 to 3.0. A tier is a dimension, and an annotation's value is its code. */
export function readElan(root: XmlElement, source: string): AnnotationFile {
  const file = newAnnotationFile("ELAN");
  const [header] = childrenOf(root, "HEADER");
  const units = header?.attributes.TIME_UNITS ?? "milliseconds";
  if (units !== "milliseconds")
    throw new Error(`The file counts time in ${units}. Save it again in a current ELAN.`);
  const [media] = childrenOf(header, "MEDIA_DESCRIPTOR");
  file.sources.set(source, { media: media?.attributes.MEDIA_URL?.split("/").at(-1) });
  // Annotation times count from this point of the media file.
  const originMs = Number(media?.attributes.TIME_ORIGIN ?? 0) || 0;
  if (originMs !== 0)
    file.warnings.push({ line: 0, text: `The media offset of ${originMs} ms was added to all times.` });

  const tiers = childrenOf(root, "TIER").map((tier) => ({
    tier: tier.attributes,
    entries: childrenOf(tier, "ANNOTATION").flatMap((wrapper) => childrenOf(wrapper)),
  }));
  const spans = findSpans(
    root,
    tiers.map(({ entries }) => entries),
  );
  for (const { tier, entries } of tiers) {
    const { TIER_ID: id = "", PARTICIPANT: participant, ANNOTATOR: coder, LINGUISTIC_TYPE_REF: type } = tier;
    const dimension = type === POINT_TYPE || type === SPAN_TYPE ? id.replace(/ #\d+$/, "") : id;
    for (const entry of entries) {
      const span = spans.get(entry.attributes.ANNOTATION_ID ?? "");
      if (!span || span[1] < span[0]) {
        const fault = span ? "ends before it starts" : "is not tied to any time";
        file.problems.push({
          line: 0,
          text: `Annotation ${entry.attributes.ANNOTATION_ID} on tier “${id}” ${fault}.`,
        });
        continue;
      }
      const [onsetMs, endMs] = [span[0] + originMs, span[1] + originMs];
      const offsetMs = type === POINT_TYPE && endMs === onsetMs + 1 ? onsetMs : endMs;
      const code = childrenOf(entry, "ANNOTATION_VALUE")[0]?.text.trim();
      file.annotations.push(annotation({ source, participant, coder, dimension, code, onsetMs, offsetMs }));
    }
  }
  return file;
}

/** Writes EAF 3.0. */
export function writeElan(annotations: readonly Annotation[], date: Date): string {
  const slots: { ms: number; id: string }[] = [];
  const slot = (ms: number): string => {
    const id = `ts${slots.length + 1}`;
    slots.push({ ms, id });
    return id;
  };
  const uses = new Map<string, number>();
  const tiers = layOutTiers(annotations).map(
    ({ dimension, participant, coder, isPoints, annotations: members }) => {
      const entries = members.map(({ onsetMs, offsetMs, code }) => {
        const attributes = {
          ANNOTATION_ID: `a${slots.length / 2 + 1}`,
          TIME_SLOT_REF1: slot(onsetMs),
          TIME_SLOT_REF2: slot(isPoints ? onsetMs + 1 : offsetMs),
        };
        const value = xmlElement("ANNOTATION_VALUE", {}, xmlText(code));
        return `\n${xmlElement("ANNOTATION", {}, xmlElement("ALIGNABLE_ANNOTATION", attributes, value))}`;
      });
      const use = (uses.get(dimension) ?? 0) + 1;
      uses.set(dimension, use);
      const attributes = {
        TIER_ID: use > 1 || / #\d+$/.test(dimension) ? `${dimension} #${use}` : dimension,
        LINGUISTIC_TYPE_REF: isPoints ? POINT_TYPE : SPAN_TYPE,
        PARTICIPANT: participant,
        ANNOTATOR: coder,
      };
      return xmlElement("TIER", attributes, entries.join(""));
    },
  );
  // Without this property ELAN hands out ids that are in use, and corrupts the file at its next edit.
  const lastId = xmlElement("PROPERTY", { NAME: "lastUsedAnnotationId" }, String(slots.length / 2));
  const timeOrder = slots
    .toSorted((a, b) => a.ms - b.ms)
    .map(({ id, ms }) => `\n${xmlElement("TIME_SLOT", { TIME_SLOT_ID: id, TIME_VALUE: ms })}`);
  const parts = [
    xmlElement("HEADER", { MEDIA_FILE: "", TIME_UNITS: "milliseconds" }, lastId),
    xmlElement("TIME_ORDER", {}, timeOrder.join("")),
    ...tiers,
    ...[SPAN_TYPE, POINT_TYPE].map((id) =>
      xmlElement("LINGUISTIC_TYPE", { LINGUISTIC_TYPE_ID: id, TIME_ALIGNABLE: "true" }),
    ),
  ];
  const attributes = {
    AUTHOR: "",
    DATE: date.toISOString(),
    FORMAT: "3.0",
    VERSION: "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xmlElement("ANNOTATION_DOCUMENT", attributes, `\n${parts.join("\n")}\n`)}\n`;
}

/** Each annotation's span, by id. What ELAN leaves without a time shares its parent's span evenly, as ELAN draws it. */
function findSpans(root: XmlElement, tiers: XmlElement[][]): Map<string, Span> {
  const times = new Map<string | undefined, number>();
  for (const { attributes } of childrenOf(childrenOf(root, "TIME_ORDER")[0], "TIME_SLOT")) {
    if (/^\d+$/.test(attributes.TIME_VALUE?.trim() ?? ""))
      times.set(attributes.TIME_SLOT_ID, Number(attributes.TIME_VALUE));
  }
  const chains = tiers.map((entries) => entries.filter((entry) => entry.name === "ALIGNABLE_ANNOTATION"));
  // A subdivision of a subdivision gets its ends only once its parent has them, wherever that tier stands.
  let known: number;
  do {
    known = times.size;
    for (const entries of chains) interpolate(entries, times);
  } while (times.size > known);

  const spans = new Map<string, Span>();
  for (const { attributes } of chains.flat()) {
    const [onsetMs, offsetMs] = [times.get(attributes.TIME_SLOT_REF1), times.get(attributes.TIME_SLOT_REF2)];
    if (onsetMs !== undefined && offsetMs !== undefined)
      spans.set(attributes.ANNOTATION_ID ?? "", [onsetMs, offsetMs]);
  }
  const references = tiers.map((entries) => entries.filter((entry) => entry.name !== "ALIGNABLE_ANNOTATION"));
  const childrenByParent = rollup(
    references.flatMap((entries) => groups(entries, (entry) => entry.attributes.ANNOTATION_REF)),
    (onTiers) => onTiers.map(([, entries]) => entries),
    ([parent]) => parent,
  );
  // A Map's iterator also visits what is added on the way, so references to references are reached.
  for (const [parent, [onsetMs, offsetMs]] of spans) {
    for (const siblings of childrenByParent.get(parent) ?? []) {
      const at = (step: number): number =>
        Math.round(onsetMs + ((offsetMs - onsetMs) * step) / siblings.length);
      inChainOrder(siblings).forEach((id, step) => spans.set(id, [at(step), at(step + 1)]));
    }
  }
  return spans;
}

function interpolate(entries: XmlElement[], times: Map<string | undefined, number>): void {
  const open = entries.filter(
    ({ attributes }) => !times.has(attributes.TIME_SLOT_REF1) || !times.has(attributes.TIME_SLOT_REF2),
  );
  const next = new Map(open.map(({ attributes }) => [attributes.TIME_SLOT_REF1, attributes.TIME_SLOT_REF2]));
  for (const [first, second] of next) {
    const fromMs = times.get(first);
    if (fromMs === undefined || times.has(second)) continue;
    const unaligned = new Set<string>();
    let slot = second;
    for (; slot !== undefined && !times.has(slot) && !unaligned.has(slot); slot = next.get(slot))
      unaligned.add(slot);
    const toMs = times.get(slot);
    if (toMs === undefined) continue;
    const stepMs = (toMs - fromMs) / (unaligned.size + 1);
    [...unaligned].forEach((id, index) => times.set(id, Math.round(fromMs + stepMs * (index + 1))));
  }
}

/** The ids of a symbolic subdivision, where each part names the one before it. */
function inChainOrder(siblings: XmlElement[]): string[] {
  const after = new Map(
    siblings.map(({ attributes }) => [attributes.PREVIOUS_ANNOTATION, attributes.ANNOTATION_ID]),
  );
  const ordered = new Set<string>();
  for (let id = after.get(undefined); id !== undefined && !ordered.has(id); id = after.get(id))
    ordered.add(id);
  return ordered.size === siblings.length
    ? [...ordered]
    : siblings.map(({ attributes }) => attributes.ANNOTATION_ID ?? "");
}
