import { removeCopy, RESERVE_BYTES, roomForCopies, writeCopy } from "../../../device/file-copies";
import { type Authorship, commit } from "../../../store/commit";
import { randomId } from "../../../study/ids";
import type { Change } from "../../../study/record-kind";
import { type ClipPlace, clipPlaceKind, linkRootKind } from "../../../study/records/clip-place";
import type { PickedFile } from "../../../ui/dropped-files";

const SAVE_EVERY_MS = 700;

/** With a small file's bytes, read once: every read and slice of a file is a round trip to another process. */
export type ReadFile = PickedFile & { whole?: ArrayBuffer };

/** Has the page keep a file for as long as it is open, and resolves with the id of that visit. */
export type Hold = (fingerprint: string, file: File) => Promise<string>;

/** Gives each video of one import its place on this device, and saves in batches so that Cancel keeps what is done. */
export class ClipShelf {
  readonly #authorship: Authorship;
  readonly #hold: Hold;
  readonly #roots = new Map<FileSystemHandle, string>();
  readonly #places = new Map<string, { picked: PickedFile; kind: ClipPlace["kind"] }>();
  #unsaved: Change[] = [];
  #savedAt = performance.now();
  #roomBytes: number;

  static async open(authorship: Authorship, hold: Hold): Promise<ClipShelf> {
    return new ClipShelf(authorship, hold, await roomForCopies());
  }

  private constructor(authorship: Authorship, hold: Hold, roomBytes: number) {
    this.#authorship = authorship;
    this.#hold = hold;
    this.#roomBytes = roomBytes;
  }

  count(kind: ClipPlace["kind"]): number {
    return [...this.#places.values()].filter((place) => place.kind === kind).length;
  }

  /** Copies the file where there is room, and otherwise leaves it where it is. */
  async place(fingerprint: string, picked: ReadFile, onBytes: (copied: number) => void): Promise<void> {
    if (picked.file.size > this.#roomBytes) return this.#leaveInPlace(fingerprint, picked);
    this.#roomBytes -= picked.file.size;
    try {
      await writeCopy(this.#authorship.study, fingerprint, picked.file, onBytes, picked.whole);
      this.#note(fingerprint, picked, { kind: "copy" });
    } catch {
      await this.#restoreReserve();
      await this.#leaveInPlace(fingerprint, picked);
    }
  }

  add(...changes: Change[]): void {
    this.#unsaved.push(...changes);
  }

  async saveIfDue(): Promise<void> {
    if (performance.now() - this.#savedAt > SAVE_EVERY_MS) await this.save();
  }

  async save(): Promise<void> {
    this.#savedAt = performance.now();
    await commit(this.#authorship, this.#unsaved.splice(0));
  }

  /** The browser promised more room than there is: this import's copies give way until labels have theirs. */
  async #restoreReserve(): Promise<void> {
    this.#roomBytes = 0;
    let freedBytes = 0;
    for (const [fingerprint, { picked, kind }] of this.#places) {
      if (kind !== "copy" || freedBytes >= RESERVE_BYTES) continue;
      await this.#leaveInPlace(fingerprint, picked);
      await removeCopy(this.#authorship.study, fingerprint);
      freedBytes += picked.file.size;
    }
  }

  async #leaveInPlace(fingerprint: string, picked: PickedFile): Promise<void> {
    const { file, link } = picked;
    if (!link)
      return this.#note(fingerprint, picked, { kind: "visit", visit: await this.#hold(fingerprint, file) });
    let root = this.#roots.get(link.root);
    if (!root) {
      root = randomId();
      this.#roots.set(link.root, root);
      this.add(linkRootKind.put({ id: root, handle: link.root }));
    }
    this.#note(fingerprint, picked, { kind: "link", root, path: link.path, modifiedMs: file.lastModified });
  }

  #note(fingerprint: string, { file, path, link }: PickedFile, place: ClipPlace): void {
    // Without its bytes, or the whole import would stay in memory.
    this.#places.set(fingerprint, { picked: { file, path, link }, kind: place.kind });
    this.add(clipPlaceKind.put({ fingerprint, place }));
  }
}
