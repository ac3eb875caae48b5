import { aliasKey } from "../exchange/import-people";
import { naturalKey } from "../ids";
import type { Identity } from "../records/identity";
import type { Participant } from "../records/participant";

/**
 * Returns a function that finds whom a file's id means: by login, then study code, then name, then the part of an e-mail
 * address before the @. A word that fits two students equally well matches neither.
 */
export function loginMatcher(
  participants: readonly Participant[],
  identities: readonly Identity[],
): (id: string) => Participant | null {
  const byId = new Map(participants.map((participant) => [participant.id, participant]));
  const rule = (key: (word: string) => string, words: (readonly [participant: string, word: string])[]) => {
    const found = new Map<string, Participant | null>();
    for (const [id, word] of words) {
      const participant = byId.get(id);
      if (word && participant) found.set(key(word), found.has(key(word)) ? null : participant);
    }
    return (id: string): Participant | null | undefined => found.get(key(id));
  };
  const logins = identities.map(({ participant, login }) => [participant, login] as const);
  const rules = [
    rule(naturalKey, logins),
    rule(
      naturalKey,
      participants.map(({ id, code }) => [id, code]),
    ),
    rule(aliasKey, logins),
    rule(
      aliasKey,
      identities.map(({ participant, name }) => [participant, name]),
    ),
    rule((word) => naturalKey(word).split("@")[0]!, logins),
  ];
  return (id) => rules.map((find) => find(id)).find((found) => found !== undefined) ?? null;
}
