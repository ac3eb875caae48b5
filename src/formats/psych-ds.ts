import type { DataTable } from "../study/exchange/data-table";
import { tableCsv } from "./table-files";
import { writeZip } from "./zip";

export interface Publication {
  title: string;
  description: string;
  tables: readonly DataTable[];
  /** These describe the data and are not part of them, so they stay outside `data/`. */
  documents: readonly DataTable[];
  methods: string;
}

/** A Psych-DS dataset: every column of `data/` is declared, and every declared variable is a column. */
export function writePsychDs({ title, description, tables, documents, methods }: Publication): Promise<Blob> {
  const data = tables.filter(({ rows }) => rows.length > 0);
  const variables = new Map(data.flatMap(({ columns }) => columns).map((column) => [column.name, column]));
  const metadata = {
    "@context": "https://schema.org/",
    "@type": "Dataset",
    name: title,
    description,
    variableMeasured: [...variables.values()].map((variable) => ({ "@type": "PropertyValue", ...variable })),
  };
  const files = [
    ...data.map((table) => ({ path: `data/table-${table.name}_data.csv`, table })),
    ...documents.map((table) => ({ path: `documentation/${table.name}.csv`, table })),
  ];
  const contents = files.map(({ path, table }) => `- \`${path}\`: ${table.description}`).join("\n");
  return writeZip({
    "dataset_description.json": `${JSON.stringify(metadata, null, 2)}\n`,
    "README.md": `# ${asText(title)}\n\n${description}\n\n## Files\n\n${contents}\n\n## Methods\n\n${asText(methods)}\n`,
    ...Object.fromEntries(files.map(({ path, table }) => [path, tableCsv(table)])),
  });
}

/** A code's name must not turn into a tag, link or image where the README is rendered. */
function asText(text: string): string {
  return text.replaceAll(/[\\<`*]|(?<=\])\(/g, "\\$&");
}
