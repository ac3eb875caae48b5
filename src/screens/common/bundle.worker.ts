import { expose } from "comlink";
import { readBundle, writeBundle } from "../../formats/bundle";
import { merge, type MergeResult } from "../../store/merge";
import { readLines } from "../../store/reads";
import { incomingRevision } from "../../study/incoming";

const SHARE_FOR_CHECKING = 0.2;

const api = {
  async pack(study: string, prefixes?: readonly string[]): Promise<{ bundle: Blob; revisions: number }> {
    const lines = await readLines(study, prefixes);
    return { bundle: await writeBundle({ study, lines }), revisions: lines.length };
  },

  async unpack(file: Blob, onProgress: (share: number) => void): Promise<MergeResult> {
    const { study, lines } = await readBundle(file);
    const revisions = lines.map((line, index) => {
      if (index % 10_000 === 0) onProgress((SHARE_FOR_CHECKING * index) / lines.length);
      return incomingRevision(study, line);
    });
    return merge(study, revisions, (share) =>
      onProgress(SHARE_FOR_CHECKING + share * (1 - SHARE_FOR_CHECKING)),
    );
  },
};

export type BundleWorker = typeof api;

expose(api);
