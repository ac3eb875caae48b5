import { randomBytes } from "@noble/hashes/utils.js";
import { base32crockford } from "@scure/base";
import { secureUrl } from "./address";
import type { Couch } from "./couch";
import { DESIGN_PATH, designDocument, findDesign } from "./design-document";

/** CouchDB's own 8 MB is too little for a large model. */
const DOCUMENT_BYTES = 32_000_000;

export interface SetupRequest {
  /** Addresses at which people open the app. */
  origins: readonly string[];
  leads: readonly string[];
  members: readonly string[];
  removed: readonly string[];
  /** Logins that get a new password. */
  renewed: readonly string[];
}

export interface Setup {
  database: string;
  origins: string[];
  /** `password` is set only where this run made it. */
  members: { name: string; role: "lead" | "member"; password: string | null }[];
}

interface Security {
  members?: { names?: string[]; roles?: string[] };
  leads?: string[];
}

/** Prepares a study's database, or changes who may use it. Running it again changes only what is asked. */
export async function setUpServer(couch: Couch, request: SetupRequest): Promise<Setup> {
  const origins = request.origins.map((origin) => secureUrl(origin).origin);
  const named = [...request.leads, ...request.members, ...request.removed];
  for (const name of [...named, ...request.renewed]) {
    if (!/^[\p{L}\d][\p{L}\d.@_-]*$/u.test(name)) {
      throw new Error(`"${name}" cannot be a login. Use letters, digits and . @ _ -`);
    }
  }
  const twice = named.find((name, index) => named.indexOf(name) !== index);
  if (twice) throw new Error(`"${twice}" is named twice. A lead is also a member.`);
  await requireAdmin(couch);

  const existing = await couch.find<{ doc_count: number }>("");
  const design = await findDesign(couch);
  if (existing?.doc_count && !design) {
    throw new Error(`${couch.url} holds documents that are not Cuebook's. Name a new database.`);
  }
  const before = (await couch.find<Security>("_security")) ?? {};
  const kept = (names: string[] = []): string[] => names.filter((name) => !named.includes(name));
  const leads = [...kept(before.leads), ...request.leads];
  const names = [...kept(before.members?.names), ...request.leads, ...request.members];
  const stranger = request.renewed.find((name) => !names.includes(name));
  if (stranger) throw new Error(`"${stranger}" is not a member, so their password was not changed.`);

  // One shard keeps the changes in the order in which they were sent.
  if (!existing) await couch.request("PUT", "?q=1");
  // With no name and no role, CouchDB would open the database to everyone.
  await couch.request("PUT", "_security", { ...before, members: { names, roles: ["_admin"] }, leads });
  await couch.request("PUT", DESIGN_PATH, designDocument(design));
  const allowed = await configureNodes(couch, origins);

  if (!(await couch.find("../_users"))) await couch.request("PUT", "../_users");
  const members: Setup["members"] = [];
  for (const name of names.toSorted()) {
    const isAsked = named.includes(name) || request.renewed.includes(name);
    const password = isAsked ? await provideLogin(couch, name, request.renewed.includes(name)) : null;
    members.push({ name, role: leads.includes(name) ? "lead" : "member", password });
  }
  return { database: couch.url, origins: allowed, members };
}

export async function requireAdmin(couch: Couch): Promise<void> {
  const { userCtx } = await couch.request<{ userCtx?: { name: string; roles: string[] } }>(
    "GET",
    "../_session",
  );
  if (!userCtx?.roles.includes("_admin")) throw new Error("This login is not an admin of the server.");
}

/** Settings are made node by node, for the whole server. Origins that other studies need are kept. */
async function configureNodes(couch: Couch, origins: readonly string[]): Promise<string[]> {
  const { cluster_nodes: nodes } = await couch.request<{ cluster_nodes: string[] }>("GET", "../_membership");
  const setting = (node: string, name: string): string => `../_node/${node}/_config/${name}`;
  const lists = await Promise.all(nodes.map((node) => couch.find<string>(setting(node, "cors/origins"))));
  const known = lists.flatMap((list) => list?.split(",") ?? []).map((origin) => origin.trim());
  const allowed = [...new Set([...known, ...origins])].filter(Boolean);
  for (const node of nodes) {
    await couch.request("PUT", setting(node, "cors/origins"), allowed.join(","));
    await couch.request("PUT", setting(node, "cors/max_age"), "3600");
    await couch.request("PUT", setting(node, "chttpd/enable_cors"), "true");
    const sizeLimit = setting(node, "couchdb/max_document_size");
    if (Number(await couch.find<string>(sizeLimit)) < DOCUMENT_BYTES)
      await couch.request("PUT", sizeLimit, String(DOCUMENT_BYTES));
  }
  return allowed;
}

/** The new password, or null where the login was there and keeps its own. */
async function provideLogin(couch: Couch, name: string, renews: boolean): Promise<string | null> {
  const path = `../_users/org.couchdb.user:${encodeURIComponent(name)}`;
  const user = await couch.find<object>(path);
  if (user && !renews) return null;
  // 80 bits, in letters that cannot be mistaken for each other on a tablet.
  const password = base32crockford
    .encode(randomBytes(10))
    .toLowerCase()
    .replaceAll(/(.{4})(?!$)/g, "$1-");
  await couch.request("PUT", path, { type: "user", name, roles: [], ...user, password });
  return password;
}
