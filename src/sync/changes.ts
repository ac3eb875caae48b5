import { AnswerTooLong, type Couch } from "./couch";

/** A page is asked for by its number of documents, yet one document may be a whole model or a student's software log. */
const CHARACTERS_PER_PAGE = 16_000_000;

/** A row of `_changes` or `_all_docs`. A document that was deleted or purged has no line. */
export interface DocumentRow {
  id: string;
  deleted?: boolean;
  doc?: { _rev: string; line?: unknown } | null;
}

export interface ChangesPage {
  results: DocumentRow[];
  last_seq: string;
  pending: number;
}

/** The documents after `since`, in pages that fit in memory. The next page is fetched while the caller has this one. */
export async function* changesSince(
  couch: Couch,
  since: string,
  pageSize: number,
): AsyncGenerator<ChangesPage> {
  let limit = pageSize;
  const read = async (from: string): Promise<ChangesPage> => {
    const query = new URLSearchParams({ since: from, limit: String(limit), include_docs: "true" });
    const mostCharacters = limit > 1 ? CHARACTERS_PER_PAGE : Infinity;
    try {
      const page = await couch.request<ChangesPage>("GET", `_changes?${query}`, undefined, {
        mostCharacters,
      });
      const characters = page.results.reduce((sum, { doc }) => sum + String(doc?.line).length, 0);
      if (characters < CHARACTERS_PER_PAGE / 4) limit = Math.min(2 * limit, pageSize);
      return page;
    } catch (error) {
      if (!(error instanceof AnswerTooLong)) throw error;
      limit = Math.ceil(limit / 8);
      return read(from);
    }
  };

  let next: Promise<ChangesPage> | null = read(since);
  while (next) {
    const page: ChangesPage = await next;
    if (page.results.length === 0) return;
    next = page.pending > 0 ? read(page.last_seq) : null;
    // Its failure is met at the top of the loop, unless the caller has stopped by then.
    next?.catch(() => {});
    yield page;
  }
}
