import { expect, test } from "vitest";
import { asMarkdown } from "../../server/src/lsp/converter";
import { uriOf } from "../support/lsp-client.mjs";
import { startServer } from "./start-server";

const PROJECT = `
  //- CLAUDE.md
  See @docs/style.md and @docs/model.prisma
  //- docs/style.md
  Indent with tabs.
  //- docs/my notes.md
  Notes.
  //- docs/empty.md
  //- docs/secret.md
  Hidden.
  //- docs/model.prisma
  model A {}
  //- docs/api/routes.md
  Routes.
  //- .claude/settings.json
  { "claudeMdExcludes": ["**/secret.md"] }
  //- .claude/rules/source.md
  ---
  paths:
    - "src/**"
  ---
  Export by name. @../../docs/style.md
  //- src/a.ts
  //- src/[id]/b.ts
  //- tools/src/c.ts
  //- README.md
  See @docs/style.md
`;
const RULE = ".claude/rules/source.md";
const unescaped = ({ contents }) => contents.value.replaceAll("\\", "");

test("an import is a link and a definition, and has references", async () => {
  const { disk, client } = await startServer(PROJECT);
  const [file, target] = [disk.at("CLAUDE.md"), uriOf(disk.at("docs/style.md"))];
  expect((await client.ask("documentLink", file))[0]).toMatchObject({
    target,
    range: { start: { character: 4 }, end: { character: 18 } },
  });
  expect(await client.ask("definition", file, 0, 8)).toMatchObject([{ uri: target }]);
  const references = await client.ask("references", disk.at("docs/style.md"), 0, 0, { context: {} });
  expect(references.map(({ uri }) => uri)).toEqual([uriOf(disk.at(RULE)), uriOf(file)]);
  expect(await client.ask("documentLink", disk.at("README.md"))).toBeNull();
});

test("an import's hover gives its size and hop, or why it does not load", async () => {
  const { disk, client } = await startServer(PROJECT);
  expect(unescaped(await client.ask("hover", disk.at("CLAUDE.md"), 0, 8))).toMatch(
    /1 line, ~\d+ tokens\n\nIt loads at launch\. This import is 1 hop deep, and Claude Code follows up to 4\./,
  );
  expect(unescaped(await client.ask("hover", disk.at("CLAUDE.md"), 0, 30))).toContain(
    "`docs/model.prisma` does not load",
  );
});

test("completion offers only imports that will load, and none in code", async () => {
  const { disk, client } = await startServer(PROJECT);
  const file = disk.at("CLAUDE.md");
  await client.open(file, "Read @docs/\n\n`see @docs/`\n");
  const items = await client.ask("completion", file, 0, 11);
  expect(items.map(({ textEdit }) => textEdit.newText)).toEqual([
    "@docs/api/",
    "@docs/my\\ notes.md",
    "@docs/style.md",
  ]);
  expect(await client.ask("completion", file, 2, 11)).toEqual([]);
});

test("completion offers `paths`, and then folders as globs", async () => {
  const { disk, client } = await startServer(PROJECT);
  const file = disk.at(RULE);
  await client.open(file, "---\npa\n---\nText\n");
  expect(await client.ask("completion", file, 1, 2)).toMatchObject([{ label: "paths" }]);
  await client.type(file, '---\npaths:\n  - "src/\n---\nText\n');
  expect(await client.ask("completion", file, 2, 9)).toMatchObject([
    { label: "[id]/**", detail: "1 file", textEdit: { newText: "[[]id]/**" } },
  ]);
});

test("a glob has a hint and a hover with its files, which tell of a deeper folder of the same name", async () => {
  const { disk, client } = await startServer(PROJECT, { options: { clientCommands: true } });
  const range = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
  const [hint] = await client.ask("inlayHint", disk.at(RULE), 0, 0, { range });
  expect(hint).toMatchObject({ position: { line: 2, character: 12 }, label: [{ value: "3 files" }] });
  expect(hint.label[0].command.command).toBe("rulelens.showFiles");
  expect(hint.label[0].command.arguments[1]).toContain(uriOf(disk.at("tools/src/c.ts")));
  expect(unescaped(await client.ask("hover", disk.at(RULE), 2, 7))).toMatch(
    /3 files[^]*also matches 1 file[^]*`tools\/src\/`[^]*`\/src\/\*\*`/,
  );
  expect(await client.ask("definition", disk.at(RULE), 2, 7)).toHaveLength(3);
});

test("the lens says when a file loads and how long it is, unless it is switched off", async () => {
  const { disk, client } = await startServer(PROJECT);
  const titles = async (file) => (await client.ask("codeLens", disk.at(file))).map(({ command }) => command.title);
  expect(await titles(RULE)).toEqual([expect.stringMatching(/^Loads for src\/\*\* · 1 of 200 lines · ~\d+ tokens$/)]);
  expect(await titles("docs/style.md")).toEqual([expect.stringMatching(/^Loads at launch, imported by CLAUDE\.md/)]);
  client.settings = { codeLens: false };
  await client.settledAfter(() => client.notify("workspace/didChangeConfiguration", { settings: null }));
  expect(await titles(RULE)).toEqual([]);
});

test("file text stays text in a hover", () => {
  expect(asMarkdown("`a`](command:x) <img> *b*\n# c")).toBe("`a`\\]\\(command\\:x\\) \\<img\\> \\*b\\* \\# c");
  expect(asMarkdown("``[x](y)`")).toBe("\\``[x](y)`");
});
