/** The view, the context's text, Find and Why must agree on each line of each file. */
import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { startServer } from "./start-server";

const withFrontmatter = (fields, body) => `---\n${fields.join("\n")}\n---\n${body}\n`;

/** Each word that starts with "mark" is in one place only. */
const FILES = {
  "CLAUDE.md": "Root markroot @docs/style.md\n\n<!-- markcomment -->\n",
  "docs/style.md": "markimport\n",
  "web/CLAUDE.md": "marknested\n",
  "web/app.ts": "",
  "web/big/CLAUDE.md": `markbig\n\n${"A long line.\n\n".repeat(4000)}markpastcut\n`,
  ".claude/rules/ts.md": withFrontmatter(['paths: "*.ts"', "note: markrulefield"], "markrule"),
  ".claude/skills/ship/SKILL.md": withFrontmatter(
    ["description: >", "  Ships it,", "  markdescription", "when_to_use: markwhen", "argument-hint: markhint"],
    "markbody",
  ),
  ".claude/skills/ship/notes.md": "marksupporting\n",
  ".claude/skills/bare/SKILL.md": "# markfirstline\n\nmarksecondline\n",
  ".claude/skills/manual/SKILL.md": withFrontmatter(
    ["description: markmanual", "disable-model-invocation: true"],
    "A.",
  ),
  ".claude/skills/scoped/SKILL.md": withFrontmatter(["description: markscoped", 'paths: "*.ts"'], "A."),
  ".claude/skills/wordy/SKILL.md": withFrontmatter([`description: markoverbudget ${"word ".repeat(320)}`], "A."),
  ".claude/commands/ship.md": withFrontmatter(["description: marknamesake"], "A."),
  ".claude/commands/check.md": withFrontmatter(["description: markcommand"], "markcommandbody"),
  "web/.claude/skills/style/SKILL.md": withFrontmatter(["description: marknestedskill"], "A."),
  "~/.claude/skills/mine/SKILL.md": withFrontmatter(["description: markuser"], "markuserbody"),
  ".claude/agents/lean.md": withFrontmatter(
    ["name: lean", "description: markagent", "omitClaudeMd: true", "memory: project", "skills: [ship]"],
    "markprompt",
  ),
  ".claude/agents/nameless.md": withFrontmatter(["description: marknameless"], "A."),
  ".claude/agent-memory/lean/MEMORY.md": `markmemory\n${"A line.\n".repeat(200)}markforgotten\n`,
};
const LISTS = "description when firstline command user";
const MAIN = `${LISTS} root import agent`;

test.each([
  ["at launch", {}, MAIN],
  ["for a file", { uri: "web/big/a.ts" }, `${MAIN} nested big rule scoped nestedskill`],
  ["after /compact", { uri: "web/big/a.ts", afterCompact: true }, `${MAIN} nested rule scoped nestedskill`],
  ["started in a subfolder", { launchDir: "web" }, `${LISTS} root agent nested nestedskill`],
  ["for a subagent", { agent: "lean" }, `${LISTS} prompt memory body`],
  ["for a built-in subagent", { agent: "Explore", uri: "a.ts" }, `${LISTS} rule scoped`],
  ["for another agent", { for: "copilot" }, "root import comment"],
])("all four agree %s", async (_, scene, expected) => {
  const { disk, client } = await startServer(FILES);
  const uriAt = (path) => path && uriOf(disk.at(path));
  const params = { ...scene, uri: uriAt(scene.uri), launchDir: uriAt(scene.launchDir) };
  const ask = (method, more = {}) => client.request(`rulelens/${method}`, { ...params, ...more });

  const { text, parts } = await ask("contextText");
  const view = await ask("context");
  const withImports = (rows) => rows.flatMap((row) => [row, ...withImports(row.imports)]);
  const counted = [
    ...withImports([...view.launch, ...view.forFile]),
    ...view.listed.filter(({ tokens }) => tokens > 0),
  ];
  expect(parts.map(({ source }) => source.uri).sort()).toEqual(counted.map(({ uri }) => uri).sort());

  const reaching = [];
  for (const [path, content] of Object.entries(FILES)) {
    const uri = uriAt(path);
    const { loads } = await ask("why", { memoryUri: uri });
    expect(loads, path).toBe(counted.some((row) => row.uri === uri));
    for (const phrase of content.match(/mark\w+/g) ?? []) {
      const matches = await ask("findInContext", { phrase });
      const own = matches.filter(({ place }) => place.uri === uri);
      const isInText = new RegExp(`${phrase}\\b`).test(text);
      expect(own[0], phrase).toBeDefined();
      expect(own[0].reaches, phrase).toBe(isInText);
      if (isInText) reaching.push(phrase.slice("mark".length));
    }
  }
  expect(reaching.sort()).toEqual(expected.split(" ").sort());
});

test.each([
  ["markbody", {}, false, "loads only when the skill is used"],
  ["markbody", { agent: "lean" }, true, "names it in `skills`"],
  ["markprompt", {}, false, "only that subagent"],
  ["markmemory", {}, false, "the subagent `lean`"],
  ["markforgotten", { agent: "lean" }, false, "first 200 lines"],
  ["markhint", {}, false, "frontmatter"],
  ["markoverbudget", {}, false, "name alone"],
  ["markscoped", {}, false, "`*.ts`"],
  ["markmanual", {}, false, "`disable-model-invocation`"],
  ["marknamesake", {}, false, "`.claude/skills/ship/SKILL.md` has the same name"],
  ["marksupporting", {}, false, "supporting file of a skill"],
  ["check: markcommand", {}, true, "name and description"],
])("Find explains %s in %j", async (phrase, scene, reaches, reason) => {
  const { client } = await startServer(FILES);
  expect(await client.request("rulelens/findInContext", { ...scene, phrase })).toMatchObject([
    { reaches, detail: expect.stringContaining(reason) },
  ]);
});

test("the view tells a rule that matches no file from one that is for other files, or for ignored ones", async () => {
  const rule = (glob) => withFrontmatter([`paths: "${glob}"`], "A.");
  const { disk, client } = await startServer({
    ".gitignore": "dist/\n",
    "api/a.ts": "",
    ".claude/rules/dead.md": rule("gone/**"),
    ".claude/rules/ignored.md": rule("dist/**"),
    ".claude/rules/live.md": rule("api/**"),
  });
  for (const uri of [undefined, uriOf(disk.at("web/b.ts"))]) {
    const { notLoaded } = await client.request("rulelens/context", { uri });
    expect(notLoaded.map(({ matchesNoFile }) => matchesNoFile)).toEqual([true, undefined, undefined]);
  }
});

test("beside words that do not reach Claude, Find shows a similar statement that does", async () => {
  const { client } = await startServer({
    "CLAUDE.md": "Install packages with pnpm, and never with npm.\n",
    "web/CLAUDE.md": "Install packages with pnpm, not npm.\n",
  });
  const found = await client.request("rulelens/findInContext", {
    phrase: "packages with pnpm not npm",
    orNearest: true,
  });
  expect(found).toMatchObject([
    { label: "web/CLAUDE.md", reaches: false, isNear: false },
    { label: "CLAUDE.md", reaches: true, isNear: true },
  ]);
});
