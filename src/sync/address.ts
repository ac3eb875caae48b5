const DEFAULT_DATABASE = "cuebook";
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const DATABASE_NAME = /^[a-z][a-z0-9_-]*$/;

/** A database's address as someone typed it, in one spelling. A bare server means its database "cuebook". */
export function databaseUrl(typed: string): string {
  const url = secureUrl(typed);
  const path = url.pathname.split("/").filter(Boolean);
  const name = path.pop() ?? DEFAULT_DATABASE;
  if (!DATABASE_NAME.test(name)) {
    throw new Error(
      `“${name}” cannot name a database. Start with a letter, and use small letters, digits, - and _.`,
    );
  }
  return [url.origin, ...path, name].join("/");
}

/** Throws unless a password may safely be sent there. No message repeats the address, which may hold one. */
export function secureUrl(typed: string): URL {
  const text = typed.trim();
  const whole = text.includes("://") ? text : `https://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : null;
  if (!url || !["https:", "http:"].includes(url.protocol)) {
    throw new Error("That is not a web address. It should look like https://couch.example.org/my-study.");
  }
  if (url.username || url.password) throw new Error("Leave the login and password out of the address.");
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname)) {
    throw new Error(
      `Plain HTTP would show passwords and data to the network. Use https:// for ${url.hostname}.`,
    );
  }
  return url;
}

/** A link that opens the app at `appUrl` on its page for joining. It holds no login. */
export function joinLink(appUrl: string, database: string): string {
  return new URL(`#/join?${new URLSearchParams({ server: database })}`, appUrl).href;
}

/** The address in a link from `joinLink`, or null for any other text. */
export function joinedDatabase(text: string): string | null {
  const query = /^https?:\/\/[^#]*#\/join\?(.*)$/.exec(text.trim())?.[1];
  return new URLSearchParams(query).get("server");
}
