import fs from "node:fs";
import { createRegistryFromGrammars } from "vscode-tmgrammar-test/dist/common/index.js";
import { describe, expect, test } from "vitest";
import manifest from "../../../package.json";
import markdown from "./markdown.tmLanguage.json";

/** As the editor defines the `instructions` language. */
const instructions = { scopeName: "text.html.markdown.prompt", patterns: [{ include: markdown.scopeName }] };

const registry = createRegistryFromGrammars([
  ...[markdown, instructions].map((host) => ({
    grammar: { scopeName: host.scopeName, path: "host.json" },
    content: JSON.stringify(host),
  })),
  ...manifest.contributes.grammars.map((grammar) => ({ grammar, content: fs.readFileSync(grammar.path, "utf8") })),
]);

describe.each([markdown.scopeName, instructions.scopeName])("in %s", (host) => {
  async function textsWith(scope: string, text: string): Promise<string[]> {
    const grammar = await registry.loadGrammar(host);
    let state = null;
    return text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens
        .filter(({ scopes }) => scopes.includes(scope))
        .map((token) => line.slice(token.startIndex, token.endIndex));
    });
  }

  test.each([
    ["@AGENTS.md", ["AGENTS.md"]],
    ["See @docs/a.md, @b.md. and @package.json", ["docs/a.md", "b.md", "package.json"]],
    ["- @~/.claude/notes and @../Makefile", ["~/.claude/notes", "../Makefile"]],
    ["## Read @docs/a.md#top", ["docs/a.md"]],
    ["**@docs/my\\ notes.md**", ["docs/my\\ notes.md"]],
    ["@docs/指南.md @.env", ["docs/指南.md", ".env"]],
  ])("the imports in %j are coloured", async (text, paths) => {
    expect(await textsWith("string.unquoted.path.rulelens", text)).toEqual(paths);
  });

  test.each([
    "Write to help@example.com or a.b@example.md",
    "Ask @maintainers about @types/node, @scope/name@1.2.x and @/lib/a.ts.",
    "Claude Code loads neither (@a.md) nor @package.json, nor @a.md:10",
    "Run `cat @a.md now`",
    "```md\nSee @a.md\n```",
    "    @a.md",
    "<!-- @a.md -->",
    "Text <!-- @a.md -->",
  ])("nothing in %j is coloured as an import", async (text) => {
    expect(await textsWith("meta.import.rulelens", text)).toEqual([]);
  });

  test.each([
    ["<!-- rulelens-ignore dead-glob -->", ["rulelens-ignore"], ["dead-glob"]],
    ["<!--rulelens-ignore-file conflict, stale-path-->", ["rulelens-ignore-file"], ["conflict", "stale-path"]],
    ["<!-- rulelens-ignore secret -- a test key -->", ["rulelens-ignore"], ["secret"]],
    ["<!-- rulelens-ignore -->", ["rulelens-ignore"], []],
    ["<!-- see rulelens-ignore secret -->", [], []],
    ["<!-- rulelens-ignored secret -->", [], []],
    ["```md\n<!-- rulelens-ignore secret -->\n```", [], []],
  ])("the suppression in %j", async (text, directives, checks) => {
    expect(await textsWith("keyword.control.directive.rulelens", text)).toEqual(directives);
    expect(await textsWith("entity.name.type.check.rulelens", text)).toEqual(checks);
  });
});
