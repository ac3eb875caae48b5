import { hashText, naturalKey } from "../ids";

/** No vowels, so a code spells no word or month, and nothing that is misread as a digit. */
const LETTERS = "BCDFGHJKMNPQRSTVWXZ";
const CHARACTERS = `${LETTERS}23456789`;
const STUDENT_CODE = new RegExp(`^[${LETTERS}][${CHARACTERS}]{3}-[${CHARACTERS}]{4}$`, "i");
const NAME_SUFFIX = /^(jr|sr|ii|iii|iv)\.?$/;

/** What the ways of writing one name share: "Lee, Sam" is "sam lee". Accents count, since they can tell children apart. */
export function nameKey(name: string): string {
  const parts = naturalKey(name)
    .replaceAll(/[‘’`ʼ]/g, "'")
    .replaceAll(/\p{Pd}/gu, "-")
    .replaceAll(/\p{Cf}/gu, "")
    .split(",")
    .map((part) => part.trim());
  const [family = "", ...given] = parts.filter((part) => !NAME_SUFFIX.test(part));
  const suffixes = parts.filter((part) => NAME_SUFFIX.test(part));
  return naturalKey([...given, family, ...suffixes].join(" ").replaceAll(".", " "));
}

/** Whether one name could be a correction of the other. A missing name contradicts nothing. */
export function namesOverlap(first: string, second: string): boolean {
  const words = (name: string): string[] => nameKey(name).split(/[ -]/);
  return !first || !second || words(first).some((word) => words(second).includes(word));
}

/**
 * A study code such as "K7QD-M2XB", the same on every device that knows the same parts. It starts with a letter, so a
 * spreadsheet keeps it as text. Changing this would part the children of existing studies from their names.
 */
export function studentCode(study: string, classId: string, ...parts: string[]): string {
  let rest = BigInt(`0x${hashText(JSON.stringify(["student", study, classId, ...parts]))}`);
  let code = "";
  for (let place = 0; place < 8; place++) {
    const alphabet = place === 0 ? LETTERS : CHARACTERS;
    code += alphabet[Number(rest % BigInt(alphabet.length))];
    rest /= BigInt(alphabet.length);
  }
  return `${code.slice(0, 4)}-${code.slice(4)}`;
}

export function isStudentCode(text: string): boolean {
  return STUDENT_CODE.test(text);
}
