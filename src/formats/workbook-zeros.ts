import { readDocument } from "./text";
import { childrenOf, readXml, type XmlElement } from "./xml";
import { type Zip, zipStream } from "./zip";

/** A number format that shows 7 as 007 or as P007. */
const ID_FORMAT = /^(?=.*(?:00|\p{L}))((?:"[\p{L}_-]+"|\\[\p{L}_-])*)(0+)$/u;
const WHOLE_NUMBER_CELL = /<((?:\w+:)?)c ([^<>]*)>(?:<\1f[^<>]*(?:\/>|>[^<]*<\/\1f>))?<\1v>(\d+)<\/\1v>/g;

/**
 * An id such as 007 is often stored as the number 7 with a format, and read-excel-file does not say which format a cell
 * has. This gives the workbook with those cells as the text that they show, or null where it has no such format.
 */
export async function withShownZeros(zip: Zip): Promise<Blob | null> {
  const formats = await idFormats(zip);
  if (!formats.some(Boolean)) return null;
  const asShown = (cell: string, space: string, attributes: string, digits: string): string => {
    const [, prefix = "", zeros] = formats[Number(/\bs="(\d+)"/.exec(attributes)?.[1] ?? 0)] ?? [];
    const untyped = attributes.replace(/\bt="n"/, "");
    if (!zeros || /\bt=/.test(untyped)) return cell;
    const shown = prefix.replaceAll(/["\\]/g, "") + digits.padStart(zeros.length, "0");
    return `<${space}c ${untyped} t="str"><${space}v>${shown}</${space}v>`;
  };
  const files: Record<string, Blob | string> = {};
  for (const [path, { unpack }] of zip) {
    const content = await unpack();
    const isSheet = /^xl\/worksheets\/[^/]+\.xml$/.test(path);
    files[path] = isSheet ? (await content.text()).replaceAll(WHOLE_NUMBER_CELL, asShown) : content;
  }
  return new Response(zipStream(files, { isCompressed: () => true })).blob();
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
