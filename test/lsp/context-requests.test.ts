import { expect, test } from "vitest";
import { uriOf } from "../support/lsp-client.mjs";
import { onDisk } from "../support/scratch";
import { serverFor, startServer } from "./start-server";

const PROJECT = `
  //- CLAUDE.md
  # Shop
  @AGENTS.md @gone.md

  <!-- Ship on Fridays. -->

  ## Money
  Count in **whole
  cents**.
  //- AGENTS.md
  Answer briefly.
  //- web/CLAUDE.md
  Label each field.
  //- web/app.ts
  //- .claude/rules/go.md
  ---
  paths: "*.go"
  ---
  Count in whole cents, too.
  //- .claude/rules/ts.md
  ---
  paths: "*.ts"
  ---
  Export by name.
  //- .claude/settings.json
  { "hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "date -u" }] }] } }
`;

async function start() {
  const { disk, client } = await startServer(PROJECT);
  const ask = (method, params = {}) =>
    client.request(`rulelens/${method}`, { uri: uriOf(disk.at("web/app.ts")), ...params });
  return { disk, client, ask };
}

test("the view has what loads at launch, what the file adds, and what does not load", async () => {
  const view = await (await start()).ask("context");
  expect(view.launch).toMatchObject([
    {
      label: "CLAUDE.md",
      lines: 6,
      problems: { errors: 1 },
      sections: [{ title: "Money", lines: 3 }],
      imports: [{ label: "AGENTS.md", why: "imported by CLAUDE.md" }],
    },
  ]);
  expect(view.forFile.map(({ why }) => why)).toEqual(["for files in web/", "matches *.ts"]);
  expect(view.notLoaded).toContainEqual(
    expect.objectContaining({ label: ".claude/rules/go.md", reason: "glob-mismatch" }),
  );
  expect(view.hooks).toMatchObject([{ command: "date -u", scope: "project" }]);
});

test("in safe mode the view has no memory file, and no hook of the project", async () => {
  const disk = onDisk(PROJECT);
  const client = await serverFor(disk, { env: { ...disk.env, CLAUDE_CODE_SAFE_MODE: "1" } });
  expect(await client.request("rulelens/context", {})).toMatchObject({ launch: [], hooks: [] });
});

test("after /compact a small rule returns, and a large nested file does not", async () => {
  const { disk, client, ask } = await start();
  await client.settledAfter(() => client.open(disk.at("web/CLAUDE.md"), "Label each field.\n\n".repeat(1100)));
  const { forFile, notLoaded } = await ask("context", { afterCompact: true });
  expect(forFile).toMatchObject([{ label: ".claude/rules/ts.md" }]);
  expect(notLoaded).toContainEqual(expect.objectContaining({ label: "web/CLAUDE.md", reason: "compacted" }));
});

test("another launch folder shows what it gains and loses", async () => {
  const { disk, ask } = await start();
  const [, web] = await ask("launchDirs");
  expect(web).toMatchObject({ label: "web", summary: "Gains 1 file at launch · loses 1 file and the root's hooks" });
  const view = await ask("context", { launchDir: uriOf(disk.at("web")) });
  expect(view.launchDifferences.map(({ kind, label }) => `${kind} ${label}`)).toEqual([
    "loss AGENTS.md",
    "loss .claude/settings.json",
    "gain web/CLAUDE.md",
  ]);
  expect(view.launchDifferences[0].detail).toMatch(/approv/);
});

test("each part of the whole text links to its source", async () => {
  const { disk, ask } = await start();
  const { text, parts } = await ask("contextText");
  expect(text).not.toContain("Fridays");
  const { range, source } = parts.at(-1);
  expect(source.uri).toBe(uriOf(disk.at(".claude/rules/ts.md")));
  expect(text.split("\n")[range.start.line].slice(range.start.character, range.end.character)).toBe(
    disk.at(".claude/rules/ts.md"),
  );
});

test("a phrase is found across markup and lines, with whether it reaches Claude", async () => {
  const { ask } = await start();
  expect(await ask("findInContext", { phrase: "count in whole cents" })).toMatchObject([
    { label: "CLAUDE.md", reaches: true },
    { label: ".claude/rules/go.md", reaches: false },
  ]);
  expect(await ask("findInContext", { phrase: "on Fridays" })).toMatchObject([
    { reaches: false, detail: expect.stringContaining("comment") },
  ]);
});

test("the nearest statements come only on request, and only if no file has the phrase", async () => {
  const { ask } = await start();
  const phrase = "always use named exports";
  expect(await ask("findInContext", { phrase })).toEqual([]);
  expect(await ask("findInContext", { phrase, orNearest: true })).toMatchObject([
    { excerpt: "Export by name.", isNear: true, reaches: true },
  ]);
  expect(await ask("findInContext", { phrase: "by name", orNearest: true })).toMatchObject([{ isNear: false }]);
});

test("why names the glob that missed", async () => {
  const { disk, ask } = await start();
  expect(await ask("why", { memoryUri: uriOf(disk.at(".claude/rules/go.md")) })).toMatchObject({
    loads: false,
    detail: expect.stringContaining("*.go"),
  });
});

test("frontmatter and top-level comments are unsent", async () => {
  const { disk, ask } = await start();
  const unsent = async (file) =>
    (await ask("unsentRanges", { uri: uriOf(disk.at(file)) })).map(({ reason, range }) => [
      reason,
      range.start.line,
      range.end.line,
    ]);
  expect(await unsent("CLAUDE.md")).toEqual([["comment", 3, 3]]);
  expect(await unsent(".claude/rules/go.md")).toEqual([["frontmatter", 0, 2]]);
});

test("the view, the text, Find and Why agree on another agent", async () => {
  const { disk, ask } = await start();
  const codex = { for: "codex" };
  expect((await ask("agents")).filter(({ isUsed }) => isUsed)).toMatchObject([{ id: "codex", name: "Codex" }]);
  expect(await ask("context", codex)).toMatchObject({
    launch: [{ label: "AGENTS.md" }],
    forFile: [],
    hooks: [],
    otherAgent: {
      onlyClaude: [{ label: "CLAUDE.md" }, { label: "web/CLAUDE.md" }, { label: ".claude/rules/ts.md" }],
      onlyAgent: [],
    },
  });
  expect((await ask("contextText", codex)).text).toBe(`Contents of ${disk.at("AGENTS.md")}:\n\nAnswer briefly.\n`);
  expect(await ask("findInContext", { ...codex, phrase: "label each" })).toMatchObject([{ reaches: false }]);
  expect(await ask("findInContext", { for: "copilot", phrase: "on fridays" })).toMatchObject([{ reaches: true }]);
  expect(await ask("why", { ...codex, memoryUri: uriOf(disk.at("CLAUDE.md")) })).toMatchObject({ loads: false });
});
