import type { FinalRule } from "../records/final-rule";
import type { LeftOutReason } from "./left-out";
import type { Basis, ValueDrop } from "./verdict";

export const METHOD_WORDS: Record<FinalRule["method"], { name: string; effect: string }> = {
  adjudicated: {
    name: "Adjudicated",
    effect: "A lead's decision stands. A disagreement is dropped until it has one.",
  },
  primary: { name: "Primary coder", effect: "The primary coder's code stands." },
  majority: {
    name: "Majority",
    effect: "A code given by more than half of the coders stands. A tie is dropped.",
  },
  drop: { name: "Drop disagreements", effect: "Only codes on which all the coders agree stand." },
};

export const BASIS_WORDS: Record<Basis, string> = {
  single: "Coded by one coder",
  agreed: "All coders agree",
  adjudicated: "Decided by a lead",
  primary: "The primary coder's",
  majority: "The majority's",
};

export const DROP_WORDS: Record<ValueDrop, string> = {
  unsettled: "Waiting for adjudication",
  undecidable: "Left out by a lead",
  disagreement: "Coders disagree",
  "no-majority": "No majority",
  "no-primary": "Coders disagree, and none is the primary coder",
};

export const LEFT_OUT_WORDS: Record<LeftOutReason, string> = {
  "no-consent": "No consent",
  conflict: "In conflict between devices",
  excluded: "Excluded",
  repeated: "Done before in an earlier run",
  practice: "Practice",
  qualification: "Coded for qualification",
  "not-coded": "Not coded",
};
