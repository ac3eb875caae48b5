import { dequal } from "dequal/lite";
import { LiveState } from "../../device/live-state";
import { commit } from "../../store/commit";
import type { Codebook } from "../../study/records/codebook";
import type { Label } from "../../study/records/label";
import {
  amend,
  finish,
  isFinished,
  isLocked,
  type Place,
  relabel,
  type TrialWork,
  workingLabel,
} from "../../study/video/two-pass";
import { readTrialWork } from "./trial-work";

/** Every save is a revision of the whole label, so typing is saved at each pause and not at each letter. */
const TYPING_PAUSE_MS = 500;

interface DraftState {
  label: Label;
  /** `leaving`: the overall label is given, and a key pressed now belongs neither here nor to the next trial. */
  mode: "coding" | "leaving" | "locked" | "amending";
  past: Label[];
  future: Label[];
  /** The label on screen is on disk. */
  isSaved: boolean;
  error: Error | null;
}

export interface DraftOptions {
  study: string;
  place: Place;
  codebook: Codebook;
  work: TrialWork;
  /** The trials finished since the coding screen opened. */
  justFinished: Set<string>;
}

/** One pass over one trial as it is being coded. Every edit is on screen at once and is saved in order. */
export class LabelDraft extends LiveState<DraftState> {
  readonly codebook: Codebook;
  readonly wasFinished: boolean;
  readonly #options: DraftOptions;
  #typing: ReturnType<typeof setTimeout> | null = null;

  constructor(options: DraftOptions) {
    const { place, work, codebook, justFinished } = options;
    const label = workingLabel(place, work, codebook);
    const mode = isLocked(place.pass, work, justFinished.has(place.trial)) ? "locked" : "coding";
    super({ label, mode, past: [], future: [], isSaved: true, error: null });
    this.#options = options;
    this.codebook = codebook;
    this.wasFinished = isFinished(label);
  }

  get isEditable(): boolean {
    return this.state.mode === "coding" || this.state.mode === "amending";
  }

  edit(change: (label: Label) => Label): void {
    if (this.#apply(change, false)) void this.save();
  }

  /** An edit made by typing. A run of them is one step to undo. */
  type(change: (label: Label) => Label): void {
    if (!this.#apply(change, this.#typing !== null)) return;
    clearTimeout(this.#typing ?? undefined);
    this.#typing = setTimeout(() => void this.save(), TYPING_PAUSE_MS);
  }

  undo(): void {
    const { label, past, future } = this.state;
    this.#travel(past.at(-1), past.slice(0, -1), [...future, label]);
  }

  redo(): void {
    const { label, past, future } = this.state;
    this.#travel(future.at(-1), [...past, label], future.slice(0, -1));
  }

  toggleFlag(): void {
    this.edit((label) => ({ ...label, flagged: !label.flagged }));
  }

  /** No undo takes it back. */
  markAssisted(): void {
    const { label, past, future } = this.state;
    if (label.assisted) return;
    const marked = (each: Label): Label => ({ ...each, assisted: true });
    this.update({ label: marked(label), past: past.map(marked), future: future.map(marked) });
    void this.save();
  }

  startAmending(): void {
    this.update({ mode: "amending", error: null });
  }

  /** Gives the overall label. True once the pass is on disk and the coder can go on. */
  async finish(level: string): Promise<boolean> {
    const { label, mode } = this.state;
    if (mode === "amending") this.edit((amended) => finish(amended, level, this.codebook));
    if (mode !== "coding") return false;
    this.#options.justFinished.add(label.trial);
    this.update({ label: finish(label, level, this.codebook), mode: "leaving", past: [], future: [] });
    const isSaved = await this.save();
    if (!isSaved && this.state.mode === "leaving") this.update({ label, mode });
    return isSaved;
  }

  /** Saves anything that is not yet on disk. False if that failed. */
  async flush(): Promise<boolean> {
    return this.state.isSaved || this.save();
  }

  async save(): Promise<boolean> {
    const { study, place, justFinished } = this.#options;
    const { label, mode } = this.state;
    clearTimeout(this.#typing ?? undefined);
    this.#typing = null;
    this.update({ isSaved: false });
    try {
      // IndexedDB runs writes in the order in which they were started.
      await commit({ study, author: place.coder }, async () => {
        const work = await readTrialWork(study, place);
        return [
          mode === "amending" ? amend(label, work) : relabel(label, work, justFinished.has(place.trial)),
        ];
      });
      this.update({ isSaved: label === this.state.label, error: null });
      return true;
    } catch (error) {
      this.update({ error: error as Error });
      return false;
    }
  }

  /** Takes in what another tab or an import has stored, so that the next save does not undo it. */
  async catchUp(): Promise<void> {
    const { study, place, justFinished } = this.#options;
    const before = this.state.label;
    const work = await readTrialWork(study, place);
    const { label, mode, isSaved } = this.state;
    if (label !== before || mode === "leaving") return;
    const stored = workingLabel(place, work, this.codebook);
    const locks = mode === "coding" && isLocked(place.pass, work, justFinished.has(place.trial));
    if (locks || (isSaved && !dequal(stored, label))) {
      this.update({ label: stored, mode: locks ? "locked" : mode, past: [], future: [], isSaved: true });
    }
  }

  #apply(change: (label: Label) => Label, extendsLastEdit: boolean): boolean {
    const { label, past } = this.state;
    const edited = change(label);
    if (!this.isEditable || dequal(edited, label)) return false;
    this.update({
      label: edited,
      past: extendsLastEdit ? past : [...past, label],
      future: [],
      isSaved: false,
    });
    return true;
  }

  #travel(label: Label | undefined, past: Label[], future: Label[]): void {
    if (!label || !this.isEditable) return;
    this.update({ label, past, future });
    void this.save();
  }
}
