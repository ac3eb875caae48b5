import { useCallback, useEffect, useState } from "react";
import { FootageSource } from "../../../media/footage-source";
import type { Player } from "../../../media/player";
import { readRecord } from "../../../store/reads";
import { clipKind } from "../../../study/records/clip";
import type { Footage } from "../../../study/records/trial";
import { useSession } from "../session";
import { readClipFile } from "./clip-files";

export interface Screening {
  footage: Footage;
  sound: boolean;
}

export type FootageTrouble = { kind: "missing"; clip: string } | { kind: "unplayable"; error: Error };

export interface FootageLoading {
  trouble: FootageTrouble | null;
  retry: () => void;
}

let upcoming: { key: string; source: Promise<FootageSource | null> } | null = null;

/** Gets the next footage ready to play, without giving it to any element. */
export function preloadFootage(study: string, screening: Screening): void {
  const key = keyOf(study, screening);
  if (upcoming?.key === key) return;
  const source = openFootage(study, screening).catch(() => null);
  upcoming = { key, source };
  void source.then((opened) => opened?.preload());
}

/** Keeps this footage in the player, unless it is `withheld`. */
export function useFootage(
  player: Player,
  { footage, sound }: Screening,
  { autoplay = false, withheld = false } = {},
): FootageLoading {
  const study = useSession().study.id;
  const { clip, startMs, endMs } = footage;
  const [attempt, setAttempt] = useState(0);
  const [failure, setFailure] = useState<{ key: string; trouble: FootageTrouble } | null>(null);

  useEffect(() => {
    if (withheld) return undefined;
    const screening = { footage: { clip, startMs, endMs }, sound };
    const key = keyOf(study, screening);
    const preloaded = upcoming?.key === key ? upcoming.source : null;
    if (preloaded) upcoming = null;
    let isWanted = true;
    const load = async (): Promise<FootageTrouble | null> => {
      const source = (await preloaded) ?? (await openFootage(study, screening));
      if (isWanted && source) player.load(source, { autoplay });
      return source ? null : { kind: "missing", clip };
    };
    void load()
      .catch((error: Error): FootageTrouble => ({ kind: "unplayable", error }))
      .then((trouble) => isWanted && setFailure(trouble && { key, trouble }));
    return () => {
      isWanted = false;
      player.load(null);
    };
  }, [player, study, clip, startMs, endMs, sound, autoplay, withheld, attempt]);

  return {
    trouble: failure?.key === keyOf(study, { footage, sound }) ? failure.trouble : null,
    retry: useCallback(() => setAttempt((count) => count + 1), []),
  };
}

async function openFootage(study: string, { footage, sound }: Screening): Promise<FootageSource | null> {
  const [clip, file] = await Promise.all([
    readRecord(study, clipKind, footage.clip),
    readClipFile(study, footage.clip),
  ]);
  return clip && file && FootageSource.open(file, clip.body, footage, sound);
}

function keyOf(study: string, { footage, sound }: Screening): string {
  return [study, footage.clip, footage.startMs, footage.endMs, sound].join("/");
}
