import { describe, expect, test } from "vitest";
import { run } from "../../../server/src/cli/run";
import { leaksIn, TOKEN } from "../../support/secrets";
import { dedent, parseFixture, ROOT, workspaceOf } from "../../support/fixture";

const PROJECT = {
  "CLAUDE.md": "See @docs/style.md\n",
  "docs/style.md": "Use tabs.\n",
  ".claude/rules/api.md": "---\npaths: api/**\n---\nValidate input.\n",
  "web/CLAUDE.md": "Use hooks.\n",
};

async function rulelens(line, { files = PROJECT, isInteractive = false } = {}) {
  const printed = { out: "", error: "" };
  const into = (stream) => (text) => (printed[stream] += text);
  const terminal = { isInteractive, colour: false, out: into("out"), error: into("error") };
  const exit = await run(line.split(" "), workspaceOf(parseFixture(files).tree), ROOT, terminal);
  return { exit, ...printed };
}

describe("context", () => {
  test("draws a tree", async () => {
    expect((await rulelens("context api/a.ts")).out.replace(/~\d+/g, "~N")).toBe(
      dedent(`
        At launch in /repo  2 files, 2 lines, ~N tokens
        └─ CLAUDE.md         1 line, ~N tokens  project
           └─ docs/style.md  1 line, ~N tokens  import

        Added by api/a.ts  1 file, 1 line, ~N tokens
        └─ .claude/rules/api.md  1 line, ~N tokens  project, matches api/**

        Not loaded  1 file
        └─ web/CLAUDE.md  other-folder: It is for files in \`web\`, and not for \`api/a.ts\`.

        Total  ~N tokens
      `),
    );
  });

  test("gives JSON", async () => {
    expect(JSON.parse((await rulelens("context web/a.ts --format json")).out)).toMatchObject({
      version: 1,
      launchDir: "/repo",
      launch: [{ path: "/repo/CLAUDE.md" }, { importedBy: "/repo/CLAUDE.md", text: "Use tabs.", truncated: false }],
      onDemand: [{ file: "/repo/web/a.ts", entries: [{ path: "/repo/web/CLAUDE.md", scope: "project", lines: 1 }] }],
      notLoaded: [{ path: "/repo/.claude/rules/api.md", reason: "glob-mismatch" }],
    });
  });

  test("after /compact a nested file is sure to return only while few files have been read", async () => {
    const after = async (files) => (await rulelens(`context ${files} --format text --after-compact`)).out;
    const [few, many] = [await after("web/a.ts b c d"), await after("web/a.ts b c d e")];
    expect(few).toBe(`${many}\nContents of /repo/web/CLAUDE.md:\n\nUse hooks.\n`);
  });

  test("the window decides the cut, and the notice names the next line", async () => {
    const files = { "web/CLAUDE.md": `---\na: 1\n---\n${"123456789\n".repeat(4100)}` };
    expect((await rulelens("context web/a.ts --format text", { files })).out).toContain("offset=4001 and a limit");
    expect((await rulelens("context web/a.ts --format text --window 1m", { files })).out).not.toContain("offset=");
  });

  test.each(["tree", "json", "text"])("file text and names cannot steer a terminal in %s", async (format) => {
    const files = { "CLAUDE.md": "\x1b[2J\x9b\u202e @a\x1b.md", ".claude/rules/\x1b[1m\u202e.md": "A" };
    const { out } = await rulelens(`context --format ${format}`, { files, isInteractive: true });
    expect([..."\x1b\x9b\u202e"].filter((character) => out.includes(character))).toEqual([]);
    expect(out).toContain("202e");
  });

  test.each([
    ["context web", "web is a folder"],
    ["context --window 2m", "--window takes 200k or 1m"],
    ["context --add-dir nowhere", "no such folder"],
    ["context --for cursor", "has not been measured"],
    ["context --for aider", "--for takes claude, codex, copilot or gemini"],
    ["context --for codex --after-compact", "--after-compact is about Claude Code"],
    ["why CLAUDE.md --for gemini --agent Explore", "--agent is about Claude Code"],
    ["why", "Name the memory file"],
    ["why nowhere.md", "no such file"],
  ])("%s is a wrong call", async (line, message) => {
    expect(await rulelens(line)).toEqual({ exit: 2, out: "", error: expect.stringContaining(message) });
  });
});

describe("why", () => {
  test("gives the reason, the place and the remedy", async () => {
    expect((await rulelens("why .claude/rules/api.md web/a.ts")).out).toBe(
      dedent(`
        .claude/rules/api.md does not load for web/a.ts  glob-mismatch
          Its \`paths\` (\`api/**\`) do not match \`web/a.ts\`.
          See .claude/rules/api.md:2
          To make it load: Change its \`paths\`, which match no file of the project.
      `),
    );
  });

  test("gives JSON", async () => {
    expect(JSON.parse((await rulelens("why docs/style.md --format json")).out)).toMatchObject({
      loads: true,
      reason: "imported",
      cause: { path: "/repo/CLAUDE.md", line: 1 },
    });
  });
});

describe("--for", () => {
  const jsonOf = async (line, files) => JSON.parse((await rulelens(`${line} --format json`, { files })).out);
  const LIMIT = { ".codex/config.toml": "project_doc_max_bytes = 18" };

  test("claude is the default", async () => {
    expect(await rulelens("context --for claude --window 1m")).toEqual(await rulelens("context --window 1m"));
  });

  test("the tree has both differences", async () => {
    const files = { ...PROJECT, "AGENTS.md": "Use tabs.\n\nShip on Mondays.\n" };
    expect((await rulelens("context --for codex", { files })).out.replace(/~\d+/g, "~N")).toBe(
      dedent(`
        When Codex starts in /repo  1 file, 3 lines, ~N tokens
        └─ AGENTS.md  3 lines, ~N tokens  project

        Only Claude gets  1 line, ~N tokens
        └─ CLAUDE.md  1 line, ~N tokens  not-read: Codex does not look for it.

        Only Codex gets  2 lines, ~N tokens
        └─ AGENTS.md  2 lines, ~N tokens, from line 3  shadowed: \`CLAUDE.md\` switches it off: Claude Code reads \`AGENTS.md\` only where it finds no \`CLAUDE.md\` and no \`CLAUDE.local.md\`.

        Not loaded  3 files
        ├─ .claude/rules/api.md  not-read: Codex does not look for it.
        ├─ docs/style.md         identical: Codex does not read it, but gets the same text from \`AGENTS.md\`.
        └─ web/CLAUDE.md         not-read: Codex does not look for it.

        Total  ~N tokens
      `),
    );
  });

  test.each([
    ["a symlink", { "AGENTS.md": "Use tabs.", "CLAUDE.md": { link: "AGENTS.md" } }, [], []],
    ["an import", { "AGENTS.md": "Use tabs.", "CLAUDE.md": "# Claude\n\n@AGENTS.md\n" }, [], []],
    ["a copy", { "AGENTS.md": "# A\r\n\r\nUse tabs\r\nin code.", "CLAUDE.md": "# B\n\nUse tabs in\ncode." }, [], []],
    ["a cut", { "AGENTS.md": "Use tabs.\n\nShip on Mondays.", ...LIMIT }, ["AGENTS.md:3 cut"], []],
    ["an unfollowed import", { "AGENTS.md": "@a.md", "a.md": "Use tabs." }, ["a.md not-followed"], []],
    ["a comment", { "AGENTS.md": "Use tabs.\n\n<!-- Ask Ann. -->" }, [], ["AGENTS.md:3 comment"]],
  ])("the differences, for %s", async (_, files, onlyClaude, onlyAgent) => {
    const context = await jsonOf("context --for codex", files);
    const brief = ({ path, line, reason }) => `${path.slice(ROOT.length + 1)}${line ? `:${line}` : ""} ${reason}`;
    expect([context.onlyClaude.map(brief), context.onlyAgent.map(brief)]).toEqual([onlyClaude, onlyAgent]);
  });

  test.each([
    ["codex", "AGENTS.md", { "AGENTS.md": "A", "AGENTS.override.md": "B" }, "shadowed"],
    ["codex", "a/AGENTS.md a/x.ts", { "a/AGENTS.md": "A" }, "other-folder"],
    ["codex", "a/AGENTS.md --launch-dir a", { "AGENTS.md": "A".repeat(18), "a/AGENTS.md": "B", ...LIMIT }, "cut"],
    ["copilot", ".claude/CLAUDE.md", { ".claude/CLAUDE.md": "A" }, "not-read"],
    ["copilot", "CLAUDE.md", { "AGENTS.md": "A", "CLAUDE.md": "A" }, "identical"],
    ["copilot", ".claude/rules/api.md", PROJECT, "on-demand"],
    ["copilot", ".claude/rules/api.md web/a.ts", PROJECT, "glob-mismatch"],
    ["copilot", ".claude/rules/api.md api/a.ts", PROJECT, "glob-match"],
    ["copilot", "web/CLAUDE.md web/a.ts", PROJECT, "in-folder"],
    ["copilot", "docs/style.md", PROJECT, "imported"],
    ["gemini", "a.md", { "GEMINI.md": "Read @a.md, please.", "a.md": "A" }, "not-followed"],
    ["gemini", "GEMINI.md", { "GEMINI.md": " " }, "empty"],
  ])("why, for %s and %s", async (agent, operands, files, reason) => {
    expect(await jsonOf(`why ${operands} --for ${agent}`, files)).toMatchObject({ for: agent, reason });
  });

  test("settings that cannot be parsed are reported", async () => {
    expect((await jsonOf("context --for gemini", { ".gemini/settings.json": "{ context" })).notLoaded).toMatchObject([
      { path: "/repo/.gemini/settings.json", detail: expect.stringContaining("not valid JSON") },
    ]);
  });

  test("why says what Claude Code does too", async () => {
    expect((await rulelens("why CLAUDE.md --for codex")).out).toBe(
      dedent(`
        CLAUDE.md does not load in Codex at launch  not-read
          Codex does not look for it.
          To make it load: Put its text in \`AGENTS.md\`.
          Claude Code loads it.
      `),
    );
  });

  test.each([
    ["Ann", true, false],
    ["Mondays", false, true],
  ])("the phrase %s", async (phrase, reaches, reachesClaude) => {
    const files = { "AGENTS.md": "<!-- Ann -->\n\nShip on Mondays.", ...LIMIT };
    expect(await jsonOf(`why --phrase ${phrase} --for codex`, files)).toMatchObject({
      reaches,
      claude: { reaches: reachesClaude },
      matches: [{ path: "/repo/AGENTS.md" }],
    });
  });

  test.each(["text", "json"])("a secret that the cut breaks stays hidden in %s", async (format) => {
    const files = { "AGENTS.override.md": `Use ${TOKEN}`, ".codex/config.toml": "project_doc_max_bytes = 24" };
    const { out } = await rulelens(`context --for codex --format ${format}`, { files });
    expect(out).toContain("Use [hidden]");
    expect(leaksIn(out, [TOKEN.slice(4)])).toEqual([]);
  });
});
