import { UNCALCULATED } from "./error-cells";
import { readDocument } from "./text";
import { childrenOf, readXml, type XmlElement } from "./xml";
import { type Zip, zipStream } from "./zip";

/** A number format that shows 7 as 007 or as P007. */
const ID_FORMAT = /^(?=.*(?:00|\p{L}))((?:"[\p{L}_-]+"|\\[\p{L}_-])*)(0+)$/u;
const WHOLE_NUMBER_CELL = /<((?:\w+:)?)c ([^<>]*)>(?:<\1f[^<>]*(?:\/>|>[^<]*<\/\1f>))?<\1v>(\d+)<\/\1v>/g;
const ERROR_TYPE = /(<(?:\w+:)?c [^<>]*\bt=["'])e(?=["'])/g;
/** A formula's empty text is a result. It has the type "str". */
const UNCALCULATED_CELL =
  /<((?:\w+:)?)c ((?![^<>]*\bt="str")[^<>]*)><\1f\b[^<>]*(?:\/>|>[^<]*<\/\1f>)(?:<\1v ?\/>|<\1v><\/\1v>)?(?=<\/\1c>)/g;
const SHEET = /^xl\/worksheets\/[^/]+\.xml$/;

/**
 * read-excel-file gives nothing for a broken formula, and 7 for an id that its format shows as 007. This gives the
 * workbook with such cells as the text that they show, or null where it has none.
 */
export async function withShownCells(zip: Zip): Promise<Blob | null> {
  const formats = await idFormats(zip);
  const withZeros = (cell: string, space: string, attributes: string, digits: string): string => {
    const [, prefix = "", zeros] = formats[Number(/\bs="(\d+)"/.exec(attributes)?.[1] ?? 0)] ?? [];
    if (!zeros || /\bt="(?!n")/.test(attributes)) return cell;
    return textCell(space, attributes, prefix.replaceAll(/["\\]/g, "") + digits.padStart(zeros.length, "0"));
  };
  const changed = new Map<string, string>();
  for (const [path, { unpack }] of zip) {
    if (!SHEET.test(path)) continue;
    const stored = await (await unpack()).text();
    let shown = formats.some(Boolean) ? stored.replaceAll(WHOLE_NUMBER_CELL, withZeros) : stored;
    if (/t=["']e["']/.test(shown)) shown = shown.replaceAll(ERROR_TYPE, "$1str");
    if (/[<:]f[ >/]/.test(shown))
      shown = shown.replaceAll(UNCALCULATED_CELL, (_, space: string, attributes: string) =>
        textCell(space, attributes, UNCALCULATED),
      );
    if (shown !== stored) changed.set(path, shown);
  }
  if (changed.size === 0) return null;
  const files: Record<string, Blob | string> = {};
  for (const [path, { unpack }] of zip) files[path] = changed.get(path) ?? (await unpack());
  return new Response(zipStream(files, { isCompressed: () => true })).blob();
}

/** All of a cell but its closing tag. */
function textCell(space: string, attributes: string, text: string): string {
  return `<${space}c ${attributes.replace(/\bt="\w+"/, "")} t="str"><${space}v>${text}</${space}v>`;
}

/** For each of the workbook's cell styles, its match of `ID_FORMAT`. */
async function idFormats(zip: Zip): Promise<(RegExpExecArray | null)[]> {
  const packed = zip.get("xl/styles.xml");
  if (!packed) return [];
  const styles = readXml(await readDocument(await packed.unpack()));
  const entriesOf = (name: string): XmlElement[] =>
    childrenOf(styles)
      .filter((list) => list.name.replace(/^\w+:/, "") === name)
      .flatMap((list) => childrenOf(list));
  const codes = new Map(
    entriesOf("numFmts").map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return entriesOf("cellXfs").map(({ attributes }) => ID_FORMAT.exec(codes.get(attributes.numFmtId) ?? ""));
}
