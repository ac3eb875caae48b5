import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { changesSince } from "./changes";
import { Couch } from "./couch";

async function serving(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/study`;
  return new Couch({ url, name: "aa", password: "pässword" });
}

test("a redirect is not followed", async () => {
  let requests = 0;
  const elsewhere = await serving((_, response) => response.end(String(++requests)));
  const couch = await serving((_, response) => response.writeHead(307, { location: elsewhere.url }).end());
  await expect(couch.request("POST", "_bulk_docs", {})).rejects.toThrow("redirects elsewhere");
  expect(requests).toBe(0);
});

test("a wifi's sign-in page and an answer that breaks off are failures", async () => {
  const portal = await serving((_, response) => response.end("<html>Sign in</html>"));
  await expect(portal.request("GET", "")).rejects.toThrow("did not answer as CouchDB does");
  const broken = await serving((_, response) => response.write("[", () => response.destroy()));
  await expect(broken.request("GET", "")).rejects.toThrow("does not answer");
});

test("large documents come in smaller pages, with none lost or repeated", async () => {
  const lines = Array.from({ length: 60 }, (_, index) => "x".repeat(index < 20 ? 1_000_000 : 10));
  const couch = await serving(({ url }, response) => {
    const query = new URLSearchParams(url.split("?")[1]);
    const from = Number(query.get("since"));
    const to = Math.min(from + Number(query.get("limit")), lines.length);
    const results = lines.slice(from, to).map((line, index) => ({ id: from + index, doc: { line } }));
    response.end(JSON.stringify({ results, last_seq: String(to), pending: lines.length - to }));
  });
  const pages = [];
  for await (const { results } of changesSince(couch, "0", 40)) pages.push(results.map(({ id }) => id));
  expect(pages.flat()).toEqual([...lines.keys()]);
  expect(pages[0]).toHaveLength(5);
  expect(pages.some((page) => page.length > 5)).toBe(true);
});
