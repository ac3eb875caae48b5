import { base32nopad } from "@scure/base";
import { range } from "d3-array";
import { hashText } from "../study/ids";

/** Keeps a code near 80 modules wide, which a tablet's camera reads from another screen. */
const CHARACTERS_PER_FRAME = 560;
/** Half a minute for one turn of the codes. Past that, a file is quicker. */
const MOST_FRAMES = 120;
const FORMAT_VERSION = 1;
const FRAME = /^CUEBOOK(\d+):([0-9A-F]{12}):(\d{1,3})\/(\d{1,3}):([A-Z2-7]+)$/;

/** Lines of text, compressed and cut into the texts of QR codes. All capitals, which QR packs most tightly. */
export async function toFrames(lines: readonly string[]): Promise<string[]> {
  const packed = new Blob([lines.join("\n")]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = base32nopad.encode(new Uint8Array(await new Response(packed).arrayBuffer()));
  const total = Math.ceil(text.length / CHARACTERS_PER_FRAME);
  if (total > MOST_FRAMES) {
    throw new Error(
      `This would take ${total} QR codes, and the limit is ${MOST_FRAMES}. Send a file instead.`,
    );
  }
  const size = Math.ceil(text.length / total);
  const head = `CUEBOOK${FORMAT_VERSION}:${digestOf(text)}`;
  return range(total).map((at) => `${head}:${at + 1}/${total}:${text.slice(at * size, (at + 1) * size)}`);
}

/** Gathers one set of frames, in any order and with any repeats. A frame of another set starts afresh. */
export class FrameCollector {
  #digest = "";
  #parts: (string | null)[] = [];

  add(frame: string): void {
    const [, version, digest = "", number, total, part = ""] = FRAME.exec(frame) ?? [];
    if (!(Number(number) >= 1 && Number(number) <= Number(total) && Number(total) <= MOST_FRAMES)) {
      throw new Error("That QR code is not from Cuebook.");
    }
    if (Number(version) > FORMAT_VERSION) {
      throw new Error("That QR code comes from a newer Cuebook. Update Cuebook, then scan it again.");
    }
    if (digest !== this.#digest) this.#parts = range(Number(total)).map(() => null);
    this.#digest = digest;
    this.#parts[Number(number) - 1] = part;
  }

  get total(): number {
    return this.#parts.length;
  }

  /** The numbers, from 1, of the frames still to be read. */
  get missing(): number[] {
    return range(1, this.total + 1).filter((number) => !this.#parts[number - 1]);
  }

  get isComplete(): boolean {
    return this.total > 0 && this.missing.length === 0;
  }

  async lines(): Promise<string[]> {
    const text = this.#parts.join("");
    if (digestOf(text) !== this.#digest) throw new Error("The codes were misread. Scan them again.");
    const packed = new Blob([new Uint8Array(base32nopad.decode(text))]).stream();
    return (await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).text()).split("\n");
  }
}

function digestOf(text: string): string {
  return hashText(text).slice(0, 12).toUpperCase();
}
