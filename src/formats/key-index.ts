/** Stands before the two bytes of a character that does not fit in one. */
const WIDE = 255;

/**
 * Numbers keys as they come, as a Map would. A Map ends at 16 million keys and takes about 100 bytes of the script's
 * limited heap for each. This takes the key's length and about 20, all in typed arrays.
 */
export class KeyIndex {
  #size = 0;
  /** Open addressing. A slot holds a key's position plus one, or 0. */
  #slots = new Int32Array(64);
  #hashes = new Int32Array(32);
  /** Where each key starts in `#bytes`, and so where the one before it ends. */
  #starts = new Uint32Array(33);
  #bytes = new Uint8Array(1024);

  get size(): number {
    return this.#size;
  }

  positionOfText(text: string): number {
    let end = this.#reserve(3 * text.length);
    const bytes = this.#bytes;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= WIDE) {
        bytes[end++] = WIDE;
        bytes[end++] = code >> 8;
      }
      bytes[end++] = code;
    }
    return this.#place(end);
  }

  positionOfBytes(source: Uint8Array, from: number, length: number): number {
    const start = this.#reserve(length);
    for (let at = 0; at < length; at++) this.#bytes[start + at] = source[from + at]!;
    return this.#place(start + length);
  }

  /** Makes room after the last key, and returns where that is. */
  #reserve(length: number): number {
    const start = this.#starts[this.#size]!;
    if (start + length > this.#bytes.length)
      this.#bytes = copied(this.#bytes, new Uint8Array(2 * start + length));
    return start;
  }

  /** Finds the key that has been written after the last one, and keeps it if it is new. */
  #place(end: number): number {
    const bytes = this.#bytes;
    const start = this.#starts[this.#size]!;
    // FNV-1a, with its high bits folded into the low ones that choose the slot.
    let hash = 0x811c9dc5 | 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at]!, 0x01000193);
    hash ^= hash >>> 15;

    const mask = this.#slots.length - 1;
    let slot = hash & mask;
    for (; this.#slots[slot] !== 0; slot = (slot + 1) & mask) {
      const position = this.#slots[slot]! - 1;
      if (this.#hashes[position] === hash && this.#isKey(position, start, end)) return position;
    }
    const position = this.#size++;
    this.#slots[slot] = position + 1;
    this.#hashes[position] = hash;
    this.#starts[position + 1] = end;
    if (this.#size === this.#hashes.length) this.#grow();
    return position;
  }

  #isKey(position: number, start: number, end: number): boolean {
    let own = this.#starts[position]!;
    if (this.#starts[position + 1]! - own !== end - start) return false;
    while (start < end) if (this.#bytes[own++] !== this.#bytes[start++]) return false;
    return true;
  }

  #grow(): void {
    const size = this.#size;
    this.#hashes = copied(this.#hashes, new Int32Array(2 * size));
    this.#starts = copied(this.#starts, new Uint32Array(2 * size + 1));
    const slots = (this.#slots = new Int32Array(4 * size));
    for (let position = 0; position < size; position++) {
      let slot = this.#hashes[position]! & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = position + 1;
    }
  }
}

function copied<List extends Uint8Array | Int32Array | Uint32Array>(from: List, larger: List): List {
  larger.set(from);
  return larger;
}
