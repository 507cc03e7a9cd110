import { describe, expect, test } from "vitest";
import { run } from "../../../server/src/cli/run";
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
