const IDENTIFYING = new RegExp(
  [
    "(^| )(first|last|full|given|family|middle|nick|sur|fore|user|file|child|student|[fl])?names?( |$)",
    "birth|(^| )(dob|bday|born|initials|ip|url|path|file|zip|mrn|ssn|tel|mobile)( |$)",
    "login|e ?mail|phone|address|street|post(al)? ?code|zip ?code|global id|contact",
    "^(parent|mother|father|guardian|caregiver|child|kid|student|pupil)$",
  ].join("|"),
);
/** "Condition name" is no person's name. */
const NAME_OF_A_THING = /^(trial|condition|stimulus|stim|task|block|study|group|item|frame) ?name$/;
const IDENTIFYING_VALUE = /\S@\S+\.\p{L}|\.(mp4|m4v|mov|webm|mkv|avi|mts)$/iu;

/**
 * Whether a column of a lab's table may say who a child is: by its header, or because a value holds an e-mail
 * address, a video's file name or one of `names`. Such a column never enters the study.
 */
export function isPrivateColumn(
  header: string,
  values: Iterable<string>,
  names: readonly string[] = [],
): boolean {
  const words = wordsOf(header.replaceAll(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).join(" ");
  if (IDENTIFYING.test(words) && !NAME_OF_A_THING.test(words)) return true;
  const holdsName = nameTest(names);
  return [...new Set(values)].some((value) => IDENTIFYING_VALUE.test(value) || holdsName(value));
}

/** A test of whether a text holds a word of one of these names. Words that most of them share name nobody. */
function nameTest(names: readonly string[]): (text: string) => boolean {
  const distinct = [...new Set(names)];
  const counts = new Map<string, number>();
  for (const word of distinct.flatMap(wordsOf)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const isName = (word: string): boolean => {
    const count = counts.get(word) ?? 0;
    return word.length > 2 && count > 0 && count <= Math.max(2, distinct.length / 2);
  };
  return (text) => wordsOf(text).some(isName);
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}
