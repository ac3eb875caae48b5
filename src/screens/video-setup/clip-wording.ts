import type { NamedClip } from "../../study/video/trial-rows";

/** A device that got the study by bundle has no file names. */
export function clipTitle({ fileName, fingerprint }: NamedClip): string {
  return fileName || `Video ${fingerprint.slice(0, 6)}`;
}
