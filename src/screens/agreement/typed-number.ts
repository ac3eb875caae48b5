import { numberReader } from "../../formats/numbers";

/** A setting as typed, with a decimal point or comma. Throws, naming the field, unless it is within its range. */
export function typedNumber(
  field: string,
  typed: string,
  { from, to, isWhole = false }: { from: number; to: number; isWhole?: boolean },
): number {
  const text = typed.replace(/%\s*$/, "").trim();
  const value = numberReader([text])(text);
  if (value !== null && value >= from && value <= to && (!isWhole || Number.isInteger(value))) return value;
  throw new Error(
    `${field} must be a ${isWhole ? "whole " : ""}number from ${from} to ${to.toLocaleString("en")}.`,
  );
}
