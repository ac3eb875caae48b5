import { naturalKey } from "../study/ids";
import { withoutPointZero } from "../study/point-zero";

export function spellingKey(text: string): string {
  // Most ids need only lower case, and finding that out is far quicker than making a key.
  if (/^[\w-]*(?:, [\w-]+)*$/.test(text)) return text.toLowerCase();
  return withoutPointZero(naturalKey(text).replace(/(?<=[\p{L}\p{N}])\.$/u, ""));
}

/** Numbers names as they come. Letter case, spacing, a full stop and the .0 of 7.0 do not count, and the first spelling stands. */
export class Spellings {
  readonly names: string[] = [];
  readonly #positions = new Map<string, number>();

  positionOf(name: string): number {
    const key = spellingKey(name);
    let position = this.#positions.get(key);
    if (position === undefined) this.#positions.set(key, (position = this.names.push(name) - 1));
    return position;
  }
}
