import { expect, test } from "vitest";
import { FileIndex } from "../../../server/src/project/file-index";
import { mentionsIn } from "../../../server/src/syntax/mentions";
import { resolvePath } from "../../../server/src/project/resolve-path";
import { parseDocument } from "../../../server/src/syntax/document";

test.each([
  ["`src/a.ts:12-20` `src/b.py::test_c` `` src/c.md#top ``", ["src/a.ts", "src/b.py", "src/c.md"]],
  ["`node tools/seed.js --out=x`", ["tools/seed.js"]],
  ["`docs/sea notes/tides.md`", ["docs/sea notes/tides.md"]],
  [
    '[a](docs/a.md#b "title") ![b](<my pictures/b.png>) [c](https://example.com/c.md) [d](#d)',
    ["docs/a.md", "my pictures/b.png"],
  ],
  ["[a]: docs/a.md", ["docs/a.md"]],
  ["`word` `src/*.ts` `a/<b>.ts` `~/a.md` `...`", []],
])("the spans in %j cover the paths alone", (text, paths) => {
  expect(mentionsIn(parseDocument(text)).map(({ start, end }) => text.slice(start, end))).toEqual(paths);
});

test("a path loses its escapes and backslashes", () => {
  const mentions = mentionsIn(parseDocument("[a](sea%20notes/a.md) `src\\b.ts` [c](100%.md)"));
  expect(mentions.map(({ path }) => path)).toEqual(["sea notes/a.md", "src/b.ts", "100%.md"]);
});

const files = ["web/package.json", "web/src/a.ts", "web/ui/b.ts", "api/db/c.ts", "job/db/c.ts", "docs/cafe\u0301.md"];
const index = new FileIndex({ files, opaqueFolders: [], ignored: [], truncated: false });

test.each([
  ["b.ts", "file", ["web/ui/b.ts"]],
  ["../src/", "file", ["web/src"]],
  ["src/a.ts", "package", ["web/src/a.ts"]],
  ["/api/db", "root", ["api/db"]],
  ["docs/café.md", "root", ["docs/cafe\u0301.md"]],
  ["db/c.ts", "ending", ["api/db/c.ts", "job/db/c.ts"]],
  ["b/c.ts", undefined, undefined],
  ["DB/c.ts", undefined, undefined],
  ["../../../api", undefined, undefined],
])("%s resolves by way of the %s", (path, via, targets) => {
  const resolution = resolvePath(index, "web/ui/CLAUDE.md", { path });
  expect([resolution?.via, resolution?.targets]).toEqual([via, targets]);
});
