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

export const DEEPEST_NESTING = 64;

export function tooDeep(): Error {
  return new Error(`The file is nested more than ${DEEPEST_NESTING} levels deep, which is the limit.`);
}
