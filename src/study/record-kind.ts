import * as z from "zod";

// The page's content security policy forbids the eval that zod would otherwise try.
z.config({ jitless: true });

/**
 * How far a record travels. `shared` records are revisions and go into bundles. `private` ones (names, logins,
 * file names) and `local` ones (caches, this device's own state) have no history and never enter a revision.
 */
export type Reach = "shared" | "private" | "local";

export type KeyPart = string | number;

export interface RecordKindOptions<Body> {
  name: string;
  /** The version of the body's schema. */
  version: number;
  reach: Reach;
  schema: z.ZodType<Body>;
  /** What identifies the entity. Reads can ask for any leading part of it. */
  key: (body: Body) => KeyPart[];
  /** The one participant that the record concerns, so that withdrawal can find it. */
  participant?: (body: Body) => string | null;
}

/** One edit to a study, checked against its schema and ready to commit. A null body deletes. */
export interface Change {
  reach: Reach;
  kind: string;
  version: number;
  entity: string;
  participant: string | null;
  body: unknown;
}

/** An entity's current value. In a conflict, `body` is one of the competing values. */
export interface Current<Body> {
  body: Body;
  author: string | null;
  at: number;
  conflict: boolean;
}

export class RecordKind<Body> {
  readonly name: string;
  readonly version: number;
  readonly reach: Reach;
  readonly #options: RecordKindOptions<Body>;

  constructor(options: RecordKindOptions<Body>) {
    this.name = options.name;
    this.version = options.version;
    this.reach = options.reach;
    this.#options = options;
  }

  /** The entity's name. Given only the leading parts of a key, the prefix of every entity under them. */
  entity(...key: KeyPart[]): string {
    return `${[this.name, ...key.map(encodeKeyPart)].join("/")}/`;
  }

  put(value: Body): Change {
    const { schema, key, participant } = this.#options;
    const parsed = schema.safeParse(value);
    if (!parsed.success) {
      const [issue] = parsed.error.issues;
      throw new Error(`The ${this.name} record is not valid (${issue?.path.join(".")}: ${issue?.message}).`);
    }
    const body = parsed.data;
    return {
      reach: this.reach,
      kind: this.name,
      version: this.version,
      entity: this.entity(...key(body)),
      participant: participant?.(body) ?? null,
      body,
    };
  }

  remove(value: Body): Change {
    return { ...this.put(value), body: null };
  }
}

export function bodies<Body>(records: readonly Current<Body>[]): Body[] {
  return records.map((record) => record.body);
}

/** Numbers are padded so that entities sort in their order. */
function encodeKeyPart(part: KeyPart): string {
  return typeof part === "number" ? String(part).padStart(8, "0") : encodeURIComponent(part);
}
