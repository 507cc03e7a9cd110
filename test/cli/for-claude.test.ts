/** `hook`, `review` and `why`: what the plugin runs. */
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../server/src/cli/commands";
import { hookCallIn } from "../../server/src/cli/hook/hook-call";
import { committed, onDisk } from "../support/scratch";
import { findingsOf, rulelens } from "./rulelens";

const rule = (glob) => `---\npaths: ["${glob}"]\n---\nVersion each route.\n`;
const RULE = ".claude/rules/api.md";
const PROJECT = { "CLAUDE.md": "See @docs/gone.md\n", [RULE]: rule("api/**"), "api/pay.ts": "" };

describe("hook", () => {
  function told(disk, file, input = {}, response = undefined) {
    const call = { cwd: disk.root, tool_input: { file_path: disk.at(file), ...input }, tool_response: response };
    const { status, stdout } = rulelens(disk, "hook", { input: JSON.stringify(call) });
    expect(status).toBe(0);
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  }

  test.each([
    ["the file in the call", {}, { originalFile: rule("api/**") }],
    ["the strings of the edit", { old_string: "api/**", new_string: "apis/**" }],
    ["HEAD", {}],
  ])("tells of a new dead glob and of nothing old, going by %s", (_, input, response) => {
    const disk = onDisk(PROJECT);
    committed(disk);
    disk.write(RULE, rule("apis/**"));
    expect(told(disk, RULE, input, response)).toMatch(
      /^Rulelens: .* 1 problem.*\n- \.claude\/rules\/api\.md:2 warning dead-glob: .*$/,
    );
  });

  test("is silent after an innocent edit, in a memory file or elsewhere", () => {
    const disk = onDisk({ ...PROJECT, "CLAUDE.md": `Be brief.\n${PROJECT["CLAUDE.md"]}`, "README.md": "@a.md" });
    expect(told(disk, "CLAUDE.md", {}, { originalFile: PROJECT["CLAUDE.md"] })).toBe("");
    expect([told(disk, "api/pay.ts"), told(disk, "README.md")]).toEqual(["", ""]);
  });

  test("keeps under 2,000 characters", () => {
    const disk = onDisk({ "CLAUDE.md": Array.from({ length: 99 }, (_, at) => `See @docs/${at}.md\n`).join("") });
    const message = told(disk, "CLAUDE.md", {}, { type: "create" });
    expect(message).toMatch(/99 problems[^]*Fix: [^]*And \d+ more/);
    expect(message.length).toBeLessThan(2000);
  });

  test.each(["{oops", '{ "checks": 3 }', '{ "launchDirs": ["gone"] }'])(
    "tells of a configuration that has become %s, and of nothing that it had switched off",
    (text) => {
      const disk = onDisk({ ...PROJECT, ".rulelens.json": text });
      const originalFile = '{ "checks": { "dead-import": "off" } }';
      expect(told(disk, ".rulelens.json", {}, { originalFile })).toMatch(/^.* is broken.*\n- \.rulelens\.json:1: .*$/);
    },
  );

  test("tells of a broken configuration after later edits too, beside what those bring", () => {
    const disk = onDisk({ ...PROJECT, ".rulelens.json": "{", "README.md": "Shop.\n" });
    expect(told(disk, "CLAUDE.md", {}, { originalFile: "" })).toMatch(/\.rulelens\.json:1[^]*dead-import/);
    expect(told(disk, "README.md")).toBe("");
    disk.write(".rulelens.json", "{}");
    expect(told(disk, ".rulelens.json", {}, { originalFile: "{" })).toBe("");
  });

  test.each([
    ["/shop/.claude/worktrees/fix/src/a.ts", false],
    ["/shop/.claude/worktrees/fix/.claude/worktrees/try/package.json", false],
    ["C:\\shop\\.claude\\worktrees\\fix\\a.ts", false],
    ["/shop/.claude/worktrees/fix/CLAUDE.md", true],
    ["/shop/.claude/worktrees/fix/.claude/settings.json", true],
    ["/shop/.claude/worktrees/fix/.rulelens.json", true],
    [".rulelens.json", true],
  ])("for %s, whether it starts at all is %s", (file_path, starts) =>
    expect(hookCallIn(JSON.stringify({ tool_input: { file_path } })) !== undefined).toBe(starts),
  );

  test("never fails", () => {
    const disk = onDisk(PROJECT);
    for (const input of ["", "{", "null", '{ "tool_input": {} }'])
      expect(rulelens(disk, "hook", { input })).toMatchObject({ status: 0, stdout: "" });
  });
});

test("review hands over all that loads, with its lines, in pieces of the size asked for", () => {
  const lines = Array.from({ length: 150 }, (_, at) => `- Keep thing ${at} tidy.`);
  const disk = onDisk({
    ...PROJECT,
    "CLAUDE.md": `<!-- Unsent. -->\n\n${lines.join("\n")}\n`,
    "api/CLAUDE.md": "Page.\n",
    "web/CLAUDE.md": "B.\n",
    "web/a.ts": "",
  });
  const first = rulelens(disk, "review --size 2000").stdout;
  const count = Number(/^Piece 1 of (\d+)/.exec(first)[1]);
  const pieces = Array.from(
    { length: count },
    (_, at) => rulelens(disk, `review --size 2000 --piece ${at + 1}`).stdout,
  );
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(2000);
  expect(pieces.join("").match(/^\d+: - Keep.*/gm)).toEqual(lines.map((line, at) => `${at + 3}: ${line}`));
  expect(pieces.join("")).toContain(
    "=== .claude/rules/api.md: loads for `api/**`, with the files that load at launch and api/CLAUDE.md\n4: Version",
  );
  expect(rulelens(disk, `review --size 2000 --piece ${count + 1}`).status).toBe(2);
});

describe("why", () => {
  test.each([
    [".cursor/rules/a.mdc", "A.\n", /a rule for Cursor[^]*Copy it to `\.claude\/rules\/a\.md`/],
    [
      ".claude/skills/ship/SKILL.md",
      "---\ndescription: Ships.\n---\n",
      /loads in part[^]*name and description.*only when the skill is used/,
    ],
    ["api/cart.ts", "", /not a memory file.*rulelens context api\/cart\.ts/],
    ["~/.claude/projects/-other/memory/MEMORY.md", "A.\n", /auto memory of another folder/],
    [".claude/rules/dead.md", rule("nowhere/**"), /match no file of the project/],
    ["notes/gone.md", "A.\n", /`CLAUDE\.md` seems to import it/],
  ])("has advice that fits %s", (file, text, advice) => {
    const disk = onDisk({ ...PROJECT, [file]: text });
    const { stdout } = rulelens(disk, ["why", disk.at(file)]);
    expect(stdout).toMatch(advice);
    expect(stdout).not.toMatch(/Import it from|Have Claude open/);
  });

  test.each([
    ["version each route", ["api/pay.ts"], true, [RULE]],
    ["Version each route!", [], false, [RULE]],
    ["Follow the style guide; its short", [], false, ["notes/gone.md"]],
    ["使用制表符不要空格", [], false, [".cursor/rules/a.mdc"]],
    ["in no file", [], false, []],
  ])("--phrase %j", (phrase, files, reaches, places) => {
    const disk = onDisk({
      ...PROJECT,
      "notes/gone.md": "Follow the [style guide](docs/a.md), its\nshort.\n",
      ".cursor/rules/a.mdc": "使用制表符，不要空格。\n",
    });
    const answer = JSON.parse(rulelens(disk, ["why", "--format", "json", "--phrase", phrase, ...files]).stdout);
    expect([answer.reaches, answer.matches.map(({ path }) => path)]).toEqual([reaches, places.map(disk.at)]);
  });

  test("--phrase shows the nearest statements apart from the matches", () => {
    const disk = onDisk({ "CLAUDE.md": "Do not call `findUnique`.\n" });
    const why = (...flags) => rulelens(disk, ["why", "--phrase", "never use findUnique", ...flags]);
    expect(why().stdout).toMatch(/exact words.*\nCLAUDE\.md:1 {2}Do not call `findUnique`\.\n {2}This reaches Claude/);
    expect(JSON.parse(why("--format", "json").stdout)).toMatchObject({
      reaches: false,
      matches: [],
      nearest: [{ line: 1, reaches: true }],
    });
  });
});

test("a project with rules only for other tools is told that Claude reads none", () => {
  const disk = onDisk({ ".cursor/rules/a.mdc": "A.\n", ".github/copilot-instructions.md": "B.\n" });
  expect(rulelens(disk, "check").stdout).toContain(
    "reads none of this project's rules: it has only 2 files for Cursor and Copilot",
  );
  disk.write("CLAUDE.md", "C.\n");
  expect(findingsOf(disk)).toEqual([]);
});

test("the plugin has the package's version, and its skills name commands and flags that exist", () => {
  const read = (file) => fs.readFileSync(file, "utf8");
  expect(JSON.parse(read("plugin/.claude-plugin/plugin.json")).version).toBe(JSON.parse(read("package.json")).version);
  const calls = ["tidy", "enforce"].flatMap((skill) => [
    ...read(`plugin/skills/${skill}/SKILL.md`).matchAll(/`rulelens (\S+?)( [^`]*)?`/g),
  ]);
  const unknown = calls.filter(([, name, rest = ""]) => {
    const { flags } = COMMANDS.find((command) => command.name === name) ?? {};
    return !flags || (rest.match(/(?<=--)[\w-]+/g) ?? []).some((flag) => !(flag in flags));
  });
  expect([calls.length > 5, unknown]).toEqual([true, []]);
});
