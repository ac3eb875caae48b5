import type { AnnotationFile } from "../study/exchange/annotation";
import { aggregatedHeaderFor, isBorisHeader, readBorisExport } from "./boris-export";
import { readBorisProject } from "./boris-project";
import { isBundleZip, isEncrypted } from "./bundle";
import { datavyuSpreadsheet, readDatavyu } from "./datavyu";
import { readElan } from "./elan";
import { HART_KEY_LINE, readHartLog } from "./hart-log";
import { type CodeList, readHartSchemes } from "./hart-schemes";
import { checkSize, DOCUMENT_LIMIT } from "./limits";
import { isOpenFaceHeader } from "./sequence-columns";
import { CUE_TIMING, readSubtitles } from "./subtitles";
import { finishTable, type LongTable, openTable, type TableOptions } from "./table";
import { TOP_ROWS } from "./table-shape";
import { readDocument, textChunks } from "./text";
import { readTextGrid } from "./textgrid";
import { readXml } from "./xml";
import { isZip, readZip } from "./zip";

export type Recognised =
  | { kind: "annotations"; file: AnnotationFile }
  /** A table of no known tool. `readAnnotationTable` reads it once its columns have roles. */
  | { kind: "table"; table: LongTable; source: string }
  | { kind: "schemes"; lists: CodeList[] }
  | { kind: "bundle" };

const HEAD_CHARACTERS = 20_000;
const MEDIA_NAME = /\.(mp4|mov|webm|mkv|avi|m4v|wav|mp3)$/i;

/** Reads any file that Cuebook imports. The content decides what it is; the name only names its source. */
export async function recognise(
  file: Blob,
  name: string,
  options: Pick<TableOptions, "sheet" | "anyLength" | "onProgress"> = {},
): Promise<Recognised> {
  if (file.size === 0) throw new Error("The file is empty.");
  if (MEDIA_NAME.test(name))
    throw new Error("The file is a recording. Videos are added on a video study's Set up tab.");
  const source = name.replace(/\.[^.]*$/, "");
  const annotations = (read: AnnotationFile): Recognised => ({ kind: "annotations", file: read });

  if (await isEncrypted(file)) return { kind: "bundle" };
  if (await isZip(file)) {
    const zip = await readZip(file);
    if (isBundleZip(zip)) return { kind: "bundle" };
    const spreadsheet = datavyuSpreadsheet(zip);
    if (spreadsheet) {
      checkSize(spreadsheet.bytes, DOCUMENT_LIMIT);
      return annotations(await readDatavyu(await spreadsheet.unpack(), source));
    }
    if (!zip.has("xl/workbook.xml"))
      throw new Error("The zip is not a bundle, a Datavyu project or an XLSX workbook. Unpack it first.");
    return recogniseTable(file, source, options);
  }

  const head = (await textChunks(file).next()).value.text.slice(0, HEAD_CHARACTERS).trimStart();
  if (/^<(\?xml|!|hart|ANNOTATION_DOCUMENT)/.test(head)) {
    const root = readXml(await readDocument(file));
    if (root.name === "hart") return { kind: "schemes", lists: readHartSchemes(root) };
    if (root.name === "ANNOTATION_DOCUMENT") return annotations(readElan(root, source));
    throw new Error(`The file is XML about <${root.name}>, not an ELAN file or a HART scheme.`);
  }
  if (/^[{[]/.test(head)) return annotations(readBorisProject(await readDocument(file)));
  if (/^(File type = )?"ooTextFile/.test(head))
    return annotations(readTextGrid(await readDocument(file), source));
  if (head.startsWith("ooBinaryFile"))
    throw new Error("The TextGrid is binary. In Praat, use “Save as text file”.");
  if (HART_KEY_LINE.test(head)) return annotations(readHartLog(await readDocument(file), source));
  if (/^WEBVTT/i.test(head) || CUE_TIMING.test(head))
    return annotations(readSubtitles(await readDocument(file), source));
  return recogniseTable(file, source, options);
}

async function recogniseTable(file: Blob, source: string, options: TableOptions): Promise<Recognised> {
  const opened = await openTable(file, options);
  const top = opened.top.rows.slice(0, TOP_ROWS);
  if (top.some(({ cells }) => isOpenFaceHeader(cells))) {
    throw new Error(
      "The file is OpenFace output, which holds features and no codes. In a video study, open Models, then Import features.",
    );
  }
  const firstWide = top.findIndex(({ cells }) => cells.filter(Boolean).length > 5);
  const missingHeader = aggregatedHeaderFor(top[firstWide]?.cells ?? []);
  if (missingHeader || top.some(({ cells }) => isBorisHeader(cells))) {
    if (missingHeader) opened.top.rows.splice(firstWide, 0, { line: 0, cells: missingHeader });
    const table = await finishTable(opened, { ...options, header: isBorisHeader });
    return { kind: "annotations", file: readBorisExport(table, source) };
  }
  return { kind: "table", table: await finishTable(opened, options), source };
}
