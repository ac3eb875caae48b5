import { base64 } from "@scure/base";
import type { Login } from "../study/records/sync-state";

/** A connection that has carried nothing for this long is dead, as after a tablet leaves the wifi. */
const SILENCE_MS = 30_000;
/** An upload shows no sign of life, so it is allowed the time that a poor connection needs. */
const SLOWEST_BYTES_PER_MS = 10;

/** A failed request. `status` is null where no answer came. */
export class CouchError extends Error {
  readonly status: number | null;

  constructor(status: number | null, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

export function hasStatus(error: unknown, ...statuses: (number | null)[]): error is CouchError {
  return error instanceof CouchError && statuses.includes(error.status);
}

export class AnswerTooLong extends Error {}

/** One login's requests to one CouchDB database. Nothing else in Cuebook contacts another host. */
export class Couch {
  readonly url: string;
  readonly #host: string;
  readonly #name: string;
  readonly #authorization: string;

  /** `url` comes from `databaseUrl`. */
  constructor({ url, name, password }: Login) {
    this.url = url;
    this.#host = new URL(url).host;
    this.#name = name;
    // Not a session cookie: Safari drops the cookies of another site.
    this.#authorization = `Basic ${base64.encode(new TextEncoder().encode(`${name}:${password}`))}`;
  }

  /** Null where there is no such document. */
  async find<Answer>(path: string): Promise<Answer | null> {
    try {
      return await this.request<Answer>("GET", path);
    } catch (error) {
      if (hasStatus(error, 404)) return null;
      throw error;
    }
  }

  /** `path` is relative to the database, so the server's own paths start with "../". */
  async request<Answer>(
    method: string,
    path: string,
    content?: unknown,
    { signal, mostCharacters = Infinity }: { signal?: AbortSignal; mostCharacters?: number } = {},
  ): Promise<Answer> {
    const body = JSON.stringify(content) as string | undefined;
    const silence = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const allow = (waitMs: number): void => {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), waitMs);
    };
    let response: Response;
    let text = "";
    try {
      allow(SILENCE_MS + (body?.length ?? 0) / SLOWEST_BYTES_PER_MS);
      response = await fetch(new URL(path, `${this.url}/`), {
        method,
        body,
        headers: {
          accept: "application/json",
          authorization: this.#authorization,
          "content-type": "application/json",
        },
        redirect: "manual",
        credentials: "omit",
        cache: "no-store",
        referrerPolicy: "no-referrer",
        signal: AbortSignal.any(signal ? [signal, silence.signal] : [silence.signal]),
      });
      // A reader, because Safari cannot iterate a stream.
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
        text += part.value;
        allow(SILENCE_MS);
        if (text.length > mostCharacters) await reader?.cancel();
      }
    } catch (error) {
      throw new CouchError(null, `${this.#host} does not answer.`, { cause: error });
    } finally {
      clearTimeout(timer);
    }
    if (text.length > mostCharacters) throw new AnswerTooLong();
    return this.#interpret(response, text) as Answer;
  }

  #interpret({ ok, status, type }: Response, text: string): unknown {
    if (type === "opaqueredirect" || (status >= 300 && status < 400)) {
      throw new CouchError(status, `${this.#host} redirects elsewhere. Use the server's final address.`);
    }
    if (status === 401)
      throw new CouchError(status, `${this.#host} does not accept this login and password.`);
    let answer: { reason?: string };
    try {
      answer = JSON.parse(text) as typeof answer;
    } catch (cause) {
      throw new CouchError(status, `${this.#host} did not answer as CouchDB does (status ${status}).`, {
        cause,
      });
    }
    if (ok) return answer;
    // CouchDB's words for someone outside the database's members. Its other refusals speak for themselves.
    if (status === 403 && answer.reason?.includes("not allowed to access")) {
      throw new CouchError(status, `${this.#name} is not a member of this study. Ask the server's admin.`);
    }
    throw new CouchError(status, `${this.#host} refused (${status}): ${answer.reason ?? "no reason given"}`);
  }
}
