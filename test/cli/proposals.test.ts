import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

/** For each row of the list, the places that break it. */
function breachesOf(rule, files) {
  const { stdout } = rulelens(onDisk({ "CLAUDE.md": `${rule}\n`, ...files }), ["rules", "--format", "json"]);
  return JSON.parse(stdout).rules.map(({ breaches }) => breaches.map(({ file, line }) => `${file}:${line}`));
}

test("`any` is sought in TypeScript alone, whatever is banned with it", () => {
  const files = { "a.js": "import { all, any, map } from 'fp';\n// @ts-ignore\n", "b.ts": "let b: any;\n" };
  expect(breachesOf("Never use `any` or `@ts-ignore`.", files)).toEqual([["b.ts:1"], ["a.js:2"]]);
});

test("a plain name beside `any` is a type", () => {
  const files = { "a.ts": "const a = z.object({});\nlet b: object;\n" };
  expect(breachesOf("Never use `any` or `object`.", files)).toEqual([["a.ts:2"]]);
});

test("a ban on importing a name spares a method of that name", () => {
  const files = { "a.ts": "import { getPool } from './db';\n", "b.ts": "class B { getPool() {} }\nb.getPool();\n" };
  expect(breachesOf("Never import `getPool`.", files)).toEqual([["a.ts:1"]]);
});

test("a ban on a wrapped function spares a key of that name", () => {
  const files = { "a.rb": "raw_link(url)\nsave(raw_link: url)\npost.raw_link\n" };
  expect(breachesOf("Use the `link` helper, never `raw_link` directly.", files)).toEqual([["a.rb:1"]]);
});

test("Rust elsewhere in the project does not take over a name", () => {
  const files = { "spec/a.rb": "expect(a)\n", "tool/main.rs": "fn main() {}\n" };
  expect(breachesOf("Never add `expect(...)` in `spec/`.", files)).toEqual([["spec/a.rb:1"]]);
});
