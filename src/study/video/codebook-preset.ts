import type { Codebook, Cue, Pass } from "../records/codebook";

/** The 13 cues of the children's uncertainty protocol, defined in our own words. */
export const UNCERTAINTY_CODEBOOK: Codebook = {
  version: 1,
  cues: [
    cue("muted", "d", "Delay", "A clear pause before the child chooses."),
    cue("muted", "r", "Eyebrow raise", "One or both eyebrows go up."),
    cue("muted", "c", "Eyebrow scrunch", "The brows pull together or down, or the eyes narrow."),
    cue("muted", "f", "Funny face", "A grimace or another unusual expression."),
    cue("muted", "h", "Hand on face", "A hand touches any part of the face."),
    cue("muted", "t", "Head tilt", "The head leans to one side while the child decides."),
    cue("muted", "w", "Look away", "The child's attention leaves the task."),
    cue("muted", "a", "Look to adult", "The child turns or glances to the adult while deciding."),
    cue("muted", "e", "Shoulder movement", "A shrug or another marked movement of the shoulders."),
    cue("muted", "s", "Smile", "Any smile."),
    cue("unmuted", "p", "Filled pause", "A hesitation sound such as “umm”, “uh” or “hmm”."),
    cue("unmuted", "g", "Frustrated noise", "A sigh, groan, growl or similar sound."),
    cue("unmuted", "v", "Verbal cues", "The child says any word."),
  ],
  label: {
    name: "Uncertainty",
    levels: [
      {
        id: "not-uncertain",
        name: "Not uncertain",
        value: 0,
        definition: "The child seems sure of the answer.",
      },
      { id: "unclear", name: "Unclear", value: 0.5, definition: "The signs point both ways." },
      { id: "uncertain", name: "Uncertain", value: 1, definition: "The child seems unsure of the answer." },
    ],
  },
};

function cue(pass: Pass, key: string, name: string, definition: string): Cue {
  return { id: name.toLowerCase().replaceAll(" ", "-"), name, definition, key, pass, examples: [] };
}
