import { expect, test } from "vitest";
import { databaseUrl, joinedDatabase, joinLink } from "./address";

test.each([
  [" https://Couch.Example.org/study/ ", "https://couch.example.org/study"],
  ["couch.example.org:6984/db/study?x=1#y", "https://couch.example.org:6984/db/study"],
  ["http://localhost:5984", "http://localhost:5984/cuebook"],
  ["http://127.0.0.1:5984/a", "http://127.0.0.1:5984/a"],
  ["http://[::1]:5984/a", "http://[::1]:5984/a"],
])("%s is read as %s", (typed, url) => {
  expect(databaseUrl(typed)).toBe(url);
});

test.each([
  ["http://couch.example.org/a", "Plain HTTP"],
  ["http://192.168.1.5:5984/a", "Plain HTTP"],
  ["http://localhost.example.org/a", "Plain HTTP"],
  ["http://127.0.0.1.example.org/a", "Plain HTTP"],
  ["https://aa:secret@couch.example.org/a", "Leave the login"],
  ["ftp://couch.example.org/a", "not a web address"],
  ["", "not a web address"],
  ["https://couch.example.org/_users", "cannot name a database"],
  ["https://couch.example.org/My Study", "cannot name a database"],
])("%s is refused", (typed, cause) => {
  expect(() => databaseUrl(typed)).toThrow(cause);
  expect(() => databaseUrl(typed)).not.toThrow("secret");
});

test("a link for joining keeps the app's sub-path, and gives the address back", () => {
  const link = joinLink("https://lab.example.org/cuebook/#/study/1/data", "https://couch.example.org/a");
  expect(link).toMatch(/^https:\/\/lab\.example\.org\/cuebook\/#\/join\?/);
  expect(joinedDatabase(link)).toBe("https://couch.example.org/a");
  expect(joinedDatabase("https://couch.example.org/a")).toBeNull();
});
