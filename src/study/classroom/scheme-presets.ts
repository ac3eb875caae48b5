import type { Code, Dimension, Scheme } from "../records/scheme";

const concentrating = code("Engaged concentration", "ENG", "Absorbed in the task, with steady attention.");
const confused = code("Confused", "CNF", "Visibly struggling to understand the material.");
const bored = code("Bored", "BOR", "Uninterested in the task, or weary of it.");
const frustrated = code("Frustrated", "FRU", "Annoyed or distressed by the task.");
const surprised = code("Surprised", "SUR", "Reacting to something unexpected.");
const anxious = code("Anxious", "ANX", "Worried or tense.");
const delighted = code("Delighted", "DEL", "Showing pleasure in the task.");
const neutral = code("Neutral", "NEU", "No affect is apparent.");

const behaviour: Dimension = {
  id: "behaviour",
  name: "Behaviour",
  codes: [
    code("On task", "ON", "Doing the assigned work."),
    code("On-task conversation", "OTC", "Talking with someone about the assigned work."),
    code("Off task", "OFF", "Doing something other than the assigned work."),
    code(
      "Gaming the system",
      "$",
      "Getting ahead by exploiting the software, as by guessing or draining hints.",
    ),
  ],
};

export const DEFAULT_SCHEME: Scheme = withAffect(
  concentrating,
  confused,
  bored,
  frustrated,
  surprised,
  anxious,
);

export const SCHEME_PRESETS: readonly { name: string; scheme: Scheme }[] = [
  { name: "Six states, with surprised and anxious", scheme: DEFAULT_SCHEME },
  { name: "Four states", scheme: withAffect(concentrating, confused, bored, frustrated) },
  {
    name: "Six states, with delighted and neutral",
    scheme: withAffect(concentrating, confused, bored, frustrated, delighted, neutral),
  },
];

function withAffect(...codes: Code[]): Scheme {
  return { version: 1, dimensions: [{ id: "affect", name: "Affect", codes }, behaviour] };
}

function code(name: string, short: string, definition: string): Code {
  return { id: name.toLowerCase().replaceAll(" ", "-"), name, short, definition };
}
