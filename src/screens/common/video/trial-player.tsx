import type { ReactNode } from "react";
import type { Trial } from "../../../study/records/trial";
import { Notice } from "../../../ui/notice";
import { useBlinding } from "../blinding";
import { FootagePlayer } from "./footage-player";

interface TrialPlayerProps {
  trial: Pick<Trial, "id" | "footage">;
  /** Has no effect until the trial is open to the coder. */
  sound?: boolean;
}

export function TrialPlayer({ trial, sound = false }: TrialPlayerProps): ReactNode {
  const isOpen = useBlinding().isOpen(trial.id);
  if (!trial.footage) return <Notice tone="warning">This trial's video is missing.</Notice>;
  return <FootagePlayer footage={trial.footage} sound={sound && isOpen} />;
}
