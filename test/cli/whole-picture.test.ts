import { describe, expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { diagnosticsOf, rulelens } from "./rulelens";

const rule = (glob, text = "Be brief.") => `---\npaths: ["${glob}"]\n---\n${text}\n`;
const json = (disk, args) => JSON.parse(rulelens(disk, `${args} --format json`).stdout);

describe("map", () => {
  const files = {
    "CLAUDE.md": "Use tabs.\n",
    ".claude/rules/api.md": rule("src/api/**"),
    ".claude/rules/dead.md": rule("gone/**"),
    "src/api/CLAUDE.md": "Handlers return a status.\n",
    "src/api/a.ts": "",
    "src/b.ts": "",
    "src/notes.txt": "",
  };

  test("a folder costs what `context` says of its costliest file", () => {
    const disk = onDisk(files);
    const { folders, rules } = json(disk, "map");
    const maxTokens = json(disk, "context src/api/a.ts").onDemand[0].entries.reduce(
      (sum, { tokens }) => sum + tokens,
      0,
    );
    expect(folders).toContainEqual({ folder: "src", files: 4, filesWithoutRules: 1, maxTokens });
    expect(rules.map(({ file, files }) => [file, files])).toEqual([
      [".claude/rules/api.md", 2],
      [".claude/rules/dead.md", 0],
      ["CLAUDE.md", 7],
      ["src/api/CLAUDE.md", 2],
    ]);
    expect(json(disk, "map src").folders.map(({ folder }) => folder)).toEqual(["src", "src/api"]);
  });

  test("from a subfolder, it is of that folder", () => {
    const { folders, rules } = json(onDisk({ ...files, "web/a.ts": "" }), "map --launch-dir web");
    expect([folders.map(({ folder }) => folder), rules]).toMatchObject([["web"], [{ file: "CLAUDE.md", files: 1 }]]);
  });

  test("a file that Claude may not read gets no rule", () => {
    const disk = onDisk({ ...files, ".claude/settings.json": '{ "permissions": { "deny": ["Read(a.ts)"] } }' });
    expect(json(disk, "map").rules[0]).toMatchObject({ file: ".claude/rules/api.md", files: 1 });
  });

  test("a name cannot become markup in the page", () => {
    const html = rulelens(onDisk({ ...files, "</script><img>.ts": "" }), "map --format html").stdout;
    expect(html).not.toContain("<img>");
    expect(JSON.parse(/id="data">(.*?)<\/script>/.exec(html)[1]).top.files).toBe(8);
  });
});

test("context-budget reports the rules that one file pulls in together", () => {
  const text = "Name each queue after its consumer. ".repeat(10);
  const found = (second) =>
    diagnosticsOf(
      onDisk({
        ".rulelens.json": '{ "version": 1, "budgets": { "launchTokens": 100 } }',
        ".claude/rules/a.md": rule("a/**", `${text}Really.`),
        ".claude/rules/b.md": rule(second, text),
        "a/x.ts": "",
        "b/y.ts": "",
      }),
    ).filter(({ check }) => check === "context-budget");
  expect(found("**/*.ts")).toMatchObject([
    { file: ".claude/rules/a.md", message: expect.stringContaining("Opening `a/x.ts`") },
  ]);
  expect(found("b/**")).toEqual([]);
});

describe("a subagent", () => {
  const files = {
    "CLAUDE.md": "Use tabs.\n",
    ".claude/rules/api.md": rule("api/**"),
    ".claude/agents/lean.md":
      "---\nname: lean\ndescription: Looks.\nomitClaudeMd: true\nmemory: project\nskills: [ship]\n---\nLook.\n",
    ".claude/agent-memory/lean/MEMORY.md": "Ports start at 4100.\n",
    ".claude/skills/ship/SKILL.md": "---\ndescription: Ships.\n---\nTag it.\n",
    ".claude/settings.json": JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: "date" }] }] },
    }),
  };

  test.each([
    ["general-purpose", 1],
    ["Explore", 0],
    ["Plan", 0],
    ["lean", 0],
  ])("%s gets %i launch files, and scoped rules", (name, count) => {
    const { launch, onDemand, notLoaded, hooks } = json(onDisk(files), `context api/a.ts --agent ${name}`);
    expect([launch.length, onDemand[0].entries.length, hooks]).toEqual([count, 1, []]);
    expect(notLoaded.map(({ reason }) => reason)).toEqual(count === 0 ? ["subagent"] : []);
  });

  test("gets its own memory and skills", () => {
    expect(json(onDisk(files), "context --agent lean").agent.extras.map(({ text }) => text.trim())).toEqual([
      "Ports start at 4100.",
      "Tag it.",
    ]);
  });

  test("that does not exist is a wrong call", () => {
    expect(rulelens(onDisk(files), "context --agent x")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Plan and lean"),
    });
  });

  test("is listed for the main conversation, with skills and hooks", () => {
    expect(rulelens(onDisk(files), "context").stdout).toMatch(
      /ship .*skill\n.*lean .*agent\n\nSessionStart hooks.*\n.*date[^]*\nTotal {2}~\d+ tokens\n$/,
    );
  });
});

test("load-anywhere installs a hook in the user's settings", () => {
  const disk = onDisk({ "CLAUDE.md": "Use tabs.\n" });
  expect(rulelens(disk, "load-anywhere CLAUDE.md --max-characters 500").status).toBe(0);
  expect(disk.read("~/.claude/settings.json")).toContain("SessionStart");
  expect(JSON.parse(disk.read("~/.claude/hooks/rulelens/session-start.json")).files).toMatchObject([
    { maxCharacters: 500 },
  ]);
});
