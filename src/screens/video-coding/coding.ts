import { useQuery } from "@tanstack/react-query";
import { useBlocker, useNavigate } from "@tanstack/react-router";
import { useEffect, useState, useSyncExternalStore } from "react";
import type { Player, PlayerState } from "../../media/player";
import { commit } from "../../store/commit";
import { bodies } from "../../study/record-kind";
import { codebookKind, type Level, type Pass } from "../../study/records/codebook";
import { hearingKind } from "../../study/records/hearing";
import type { CodableTrial } from "../../study/video/queue";
import type { QueueProgress } from "../../study/video/queue-progress";
import { codebookFor, codesDigest, type Place, type TrialWork } from "../../study/video/two-pass";
import { useRecords, useSession } from "../common/session";
import { type FootageLoading, preloadFootage, useFootage } from "../common/video/footage-loading";
import { usePlayer, usePlayerState } from "../common/video/player-state";
import { LabelDraft } from "./label-draft";
import { Marker } from "./marker";
import { readTrialWork, trialWorkQuery } from "./trial-work";

export interface CodingProps {
  trial: CodableTrial;
  place: Place;
  work: TrialWork;
  progress: QueueProgress<CodableTrial>;
  justFinished: Set<string>;
}

/** Everything that the parts of the coding screen draw and do. */
export interface Coding {
  pass: Pass;
  player: Player;
  loading: FootageLoading;
  draft: LabelDraft;
  marker: Marker;
  /** The overall label can be given. */
  mayLabel: boolean;
  /** Counts the times that it was tried too early on this trial. */
  earlyTries: number;
  /** In the unmuted pass, the level given in the muted one. */
  mutedLevel: Level | null;
  /** The trial before this one, and the level that it got unless it was skipped. */
  previous: { trial: string; level: Level | null } | null;
  /** The unmuted pass could not be put on record, so it stays silent. */
  hearingError: Error | null;
  giveLevel: (level: Level) => void;
  skip: (() => void) | null;
  goBack: (() => void) | null;
}

export function useCoding(props: CodingProps): Coding {
  const { trial, place, work, progress } = props;
  const { pass } = place;
  const study = useSession().study.id;
  const player = usePlayer();
  const { draft, marker } = useDraft(props, player);
  const sound = pass === "unmuted";
  const hearingError = useHearing(study, place, sound && !work.heard);
  const loading = useFootage(
    player,
    { footage: trial.footage, sound },
    { autoplay: !draft.wasFinished, withheld: sound && !work.heard },
  );

  const next = progress.after(pass, trial.id);
  useQuery({ ...trialWorkQuery(study, { ...place, trial: next?.id ?? "" }), enabled: next !== null });
  const isShown = usePlayerState(player, (state) => state.frameEndMs > 0);
  useEffect(() => {
    if (next && isShown) preloadFootage(study, { footage: next.footage, sound });
  }, [study, next, sound, isShown]);

  const navigate = useNavigate();
  const open = (trialId: string): void => {
    const params = { studyId: study, pass, trialId };
    void navigate({ to: "/study/$studyId/pass/$pass/$trialId", params, replace: true });
  };
  const [trail, setTrail] = useState<NonNullable<Coding["previous"]>[]>([]);
  const goOn = (level: Level | null): void => {
    setTrail([...trail, { trial: trial.id, level }]);
    if (next) open(next.id);
    else void navigate({ to: "/study/$studyId/code", params: { studyId: study }, replace: true });
  };
  const previous = trail.findLast((visit) => visit.trial !== trial.id) ?? null;

  const isWatched = usePlayerState(player, (state) => isPlayedThrough(state, trial));
  const [early, setEarly] = useState({ draft, tries: 0 });
  const earlyTries = early.draft === draft ? early.tries : 0;
  const giveLevel = async (level: Level): Promise<void> => {
    if (!draft.wasFinished && !isPlayedThrough(player.state, trial)) {
      return setEarly({ draft, tries: earlyTries + 1 });
    }
    marker.release();
    if (!(await draft.finish(level.id))) return;
    progress.finish(pass, trial.id);
    goOn(level);
  };

  const mutedLevel = sound ? work.labels.muted?.level : null;
  return {
    pass,
    player,
    loading,
    draft,
    marker,
    mayLabel: draft.isEditable && (isWatched || draft.wasFinished),
    earlyTries,
    mutedLevel: draft.codebook.label.levels.find(({ id }) => id === mutedLevel) ?? null,
    previous,
    hearingError,
    giveLevel: (level) => void giveLevel(level),
    skip: next && (() => goOn(null)),
    goBack:
      previous &&
      (() => {
        setTrail(trail.slice(0, trail.lastIndexOf(previous)));
        open(previous.trial);
      }),
  };
}

/** The player keeps the last trial for a moment after the next one opens. */
function isPlayedThrough({ source, watchedMs }: PlayerState, { footage }: CodableTrial): boolean {
  const isThisTrial = source?.footage.clip === footage.clip && source.footage.startMs === footage.startMs;
  return isThisTrial && watchedMs >= source.durationMs;
}

function useDraft(
  { place, work, justFinished }: CodingProps,
  player: Player,
): Pick<Coding, "draft" | "marker"> {
  const study = useSession().study.id;
  const codebooks = bodies(useRecords(codebookKind));
  const start = (): Pick<Coding, "draft" | "marker"> => {
    const codebook = codebookFor(work.labels[place.pass], codebooks);
    const draft = new LabelDraft({ study, place, codebook, work, justFinished });
    return { draft, marker: new Marker(player, draft) };
  };
  let [current, setCurrent] = useState(start);
  if (current.draft.state.label.trial !== place.trial) {
    current = start();
    setCurrent(current);
  }
  const { draft, marker } = current;
  useSyncExternalStore(draft.subscribe, () => draft.state);
  useSyncExternalStore(marker.subscribe, () => marker.state);

  // A failure to read shows through the query that `work` came from.
  useEffect(() => void draft.catchUp().catch(() => undefined), [draft, work]);
  useEffect(() => {
    let { endings } = player.state;
    return player.subscribe(() => {
      if (player.state.endings > endings) marker.closeAtEnd();
      endings = player.state.endings;
    });
  }, [player, marker]);
  useBlocker({
    shouldBlockFn: async () => {
      marker.release();
      return !(await draft.flush()) && !confirm("Your last change could not be saved. Leave without it?");
    },
    enableBeforeUnload: () => !draft.state.isSaved,
  });
  return current;
}

/** Puts the opening of an unmuted pass on record. The sound is withheld until that can be read back. */
function useHearing(study: string, { coder, trial, participant }: Place, isDue: boolean): Error | null {
  const [error, setError] = useState<Error | null>(null);
  useEffect(() => {
    if (!isDue) return;
    const recorded = commit({ study, author: coder }, async () => {
      const { labels, heard } = await readTrialWork(study, { coder, trial, participant, pass: "muted" });
      if (heard || !labels.muted) return [];
      return [hearingKind.put({ coder, trial, participant, mutedDigest: codesDigest(labels.muted) })];
    });
    recorded.then(() => setError(null), setError);
  }, [study, coder, trial, participant, isDue]);
  return error;
}
