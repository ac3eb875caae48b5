const MB = 1_000_000;

export interface Limit {
  what: string;
  bytes: number;
}

export const TABLE_LIMIT: Limit = { what: "a table", bytes: 500 * MB };
export const DOCUMENT_LIMIT: Limit = { what: "an XML, JSON or annotation file", bytes: 200 * MB };
export const UNPACKED_LIMIT: Limit = { what: "a bundle or zip, once unpacked,", bytes: 2000 * MB };

export function checkSize(bytes: number, limit: Limit): void {
  if (bytes <= limit.bytes) return;
  const megabytes = (count: number): string => `${Math.ceil(count / MB).toLocaleString("en")} MB`;
  throw new Error(
    `The file holds ${megabytes(bytes)}, and ${limit.what} can be at most ${megabytes(limit.bytes)}.`,
  );
}

/** What fits in the 4 GB that a browser or Node gives a script. Rows that are streamed or left packed do not count. */
export const MOST_HELD = {
  rows: 3_000_000,
  cells: 30_000_000,
  codes: 4_000_000,
  sources: 3_000_000,
  problems: 1_000_000,
};

export function checkSourceCount(count: number): void {
  if (count <= MOST_HELD.sources) return;
  throw new Error(
    `A table can name at most ${MOST_HELD.sources.toLocaleString("en")} trials or lessons. Split it into smaller files.`,
  );
}

export function checkCodeCount(count: number): void {
  if (count <= MOST_HELD.codes) return;
  throw new Error(
    `The file holds about ${count.toLocaleString("en")} codes, and at most ${MOST_HELD.codes.toLocaleString("en")} ` +
      "can be read at once. Split it into smaller files.",
  );
}

export const DEEPEST_NESTING = 64;

export function tooDeep(): Error {
  return new Error(`The file is nested more than ${DEEPEST_NESTING} levels deep, which is the limit.`);
}
