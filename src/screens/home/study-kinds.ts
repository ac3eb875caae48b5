import { Clapperboard, School } from "lucide-react";

export const STUDY_KINDS = {
  classroom: {
    Icon: School,
    name: "Classroom observation",
    summary: "Code students' affect and behaviour live, one at a time, by BROMP. Needs no wifi.",
  },
  video: {
    Icon: Clapperboard,
    name: "Video annotation",
    summary: "Mark cues of uncertainty in recorded trials, first muted and then with sound.",
  },
} as const;
