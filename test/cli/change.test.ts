/** `diff`, `check --since` and the filters of `check`, on real repositories. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { changesOf, diagnosticsOf, diffOf, findingsOf, rulelens } from "./rulelens";

const rule = (glob, text = "Version each route.") => `---\npaths: ["${glob}"]\n---\n${text}\n`;
const PROJECT = {
  "CLAUDE.md": "@AGENTS.md\n\nSee @docs/gone.md\n",
  "AGENTS.md": "Keep prices in cents.\n",
  ".claude/rules/api.md": rule("api/**"),
  "api/pay.ts": "export const pay = 1;\n",
  "api/cart.ts": "export const cart = 2;\n",
  "src/main.ts": "",
  ".gitignore": "CLAUDE.local.md\n",
  "CLAUDE.local.md": "Mine.\n",
};

/** On a branch, while `main` has gone on. */
function branched(files = PROJECT) {
  const disk = onDisk(files);
  committed(disk);
  disk.git("branch", "-M", "main");
  disk.git("branch", "work");
  disk.write(".claude/rules/later.md", "Only on main.\n");
  committed(disk);
  disk.git("switch", "work");
  return disk;
}

describe("diff", () => {
  test("says in one line that nothing has changed, whatever new code and the other branch have", () => {
    const disk = branched();
    disk.write("api/new.ts", "");
    disk.git("mv", ".claude/rules/api.md", ".claude/rules/routes.md");
    disk.write("AGENTS.md", "Keep prices in cents.\r\n");
    expect(diffOf(disk).files).toEqual([]);
    disk.write("AGENTS.md", PROJECT["AGENTS.md"]);
    expect(rulelens(disk, "diff main --format markdown").stdout).toBe(
      "Nothing has changed for Claude Code since `main`.\n",
    );
  });

  test("sees a file stop loading when its import goes", () => {
    const disk = branched();
    disk.write("CLAUDE.md", "See @docs/gone.md\n");
    const { files, launchTokens } = diffOf(disk);
    expect(files.map(({ file, change }) => `${file} ${change}`)).toEqual(["AGENTS.md stops-loading", "CLAUDE.md text"]);
    expect(launchTokens.after).toBeLessThan(launchTokens.before);
  });

  test.each(["committed", "staged", "only on the disk"])("follows a file out of its rule's glob: %s", (state) => {
    const disk = branched();
    fs.renameSync(disk.at("api/pay.ts"), disk.at("src/pay.ts"));
    if (state === "committed") committed(disk);
    if (state === "staged") disk.git("add", "-A");
    expect(diffOf(disk).files).toMatchObject([
      { file: ".claude/rules/api.md", change: "scope", gained: [], lost: ["src/pay.ts"] },
    ]);
  });

  test("reads the links and the settings of that time", () => {
    const disk = branched({
      "CLAUDE.md": { link: "docs/a.md" },
      "docs/a.md": "A.\n",
      "web/CLAUDE.md": "B.\n",
      "web/a.ts": "",
    });
    disk.remove("CLAUDE.md");
    disk.write(".claude/settings.json", '{ "claudeMdExcludes": ["**/web/CLAUDE.md"] }');
    expect(diffOf(disk).files.map(({ file, change }) => `${file} ${change}`)).toEqual([
      "docs/a.md stops-loading",
      "web/CLAUDE.md stops-loading",
    ]);
  });

  test("keeps a file's name as text in Markdown", () => {
    const disk = branched();
    disk.write(".claude/rules/`a` @all.md", rule("src/**"));
    expect(rulelens(disk, "diff main --format markdown").stdout).toContain(
      "- `` .claude/rules/`a` @all.md `` starts loading for 1 file (`src/main.ts`)",
    );
  });

  test("runs no filter and no external diff of the repository's", () => {
    const disk = branched();
    for (const key of ["filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external"])
      disk.git("config", key, "touch ../ran");
    disk.write(".gitattributes", "* filter=x diff=x\n");
    disk.write("AGENTS.md", "Keep prices in euros.\n");
    expect(diffOf(disk).files).toMatchObject([{ change: "text" }]);
    expect(fs.existsSync(path.join(disk.top, "ran"))).toBe(false);
  });

  test.each(["diff", "check --since"])("%s exits with 2 and says what to do", (command) => {
    const disk = branched();
    expect(rulelens(disk, `${command} nowhere`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Fetch it first"),
    });
    disk.write("src/b.ts", "");
    committed(disk);
    disk.git("clone", "-q", "--depth=1", "--no-single-branch", `file://${disk.root}`, "../shallow");
    const shallow = rulelens(disk, `${command} origin/main`, { cwd: path.join(disk.top, "shallow") });
    expect(shallow).toMatchObject({ status: 2, stderr: expect.stringMatching(/lacks the merge base.*fetch-depth: 0/) });
  });
});

describe("diff knows a move by its contents", () => {
  const LICENCE = "// This file is a part of the shop, and all who get it may use it as they like.\n".repeat(3);
  const CODE = "export function pay(amount) {\n  const cents = amount * 100;\n  return charge(cents);\n}\n";

  describe.each(["committed", "staged", "half staged", "only on the disk"])("%s", (state) => {
    test.each([
      ["another name", "lib/charge.ts", LICENCE + CODE, true],
      ["another name and an edit", "lib/charge.ts", `${CODE}pay(1);\n`.replaceAll("\n", "\r\n"), true],
      ["a stranger of the same name", "lib/index.ts", "export const theme = {};\n", false],
      ["a stranger with the same licence", "lib/index.ts", `${LICENCE}export const theme = {};\n`, false],
    ])("%s", (_, file, text, isMove) => {
      const disk = branched({ ...PROJECT, "api/index.ts": LICENCE + CODE });
      disk.remove("api/index.ts");
      disk.write(file, text);
      if (state === "committed") committed(disk);
      else if (state !== "only on the disk") disk.git("add", state === "staged" ? "." : file);
      expect(diffOf(disk).files.flatMap(({ lost }) => lost)).toEqual(isMove ? [file] : []);
    });
  });

  const barrel = (name) => `export * from "./types";\nexport * from "./${name}";\n`;

  test.each([
    ["index.ts", barrel("a"), barrel("w")],
    ["index.ts", barrel("a"), barrel("a")],
    ["all.ts", barrel("a"), barrel("w")],
    ["__init__.py", "", ""],
  ])("and a tiny %s only if another file went the same way (%#)", (name, before, after) => {
    const disk = branched({ ...PROJECT, [`api/v1/${name}`]: before });
    const lost = () => diffOf(disk).files.flatMap((file) => file.lost);
    disk.remove(`api/v1/${name}`);
    disk.write(`web/v1/${name}`, after);
    expect(lost()).toEqual([]);
    fs.renameSync(disk.at("api/pay.ts"), disk.at("web/pay.ts"));
    expect(lost()).toEqual(["web/pay.ts", `web/v1/${name}`]);
  });

  test("and no boilerplate that a deleted package shares with a new one", () => {
    const stub = '/// <reference types="vite/client" />\n';
    const disk = branched({ ...PROJECT, "api/admin/env.d.ts": stub, "api/admin/users.ts": CODE });
    fs.rmSync(disk.at("api/admin"), { recursive: true });
    disk.write("web/shop/env.d.ts", stub);
    disk.write("web/shop/theme.ts", "export const theme = {};\n");
    expect(diffOf(disk).files.flatMap(({ lost }) => lost)).toEqual([]);
  });

  test("and files with one text by their paths", () => {
    const disk = branched({ ...PROJECT, "api/a/pay.py": CODE, "src/b/pay.py": CODE });
    fs.renameSync(disk.at("api/a"), disk.at("src/z"));
    fs.renameSync(disk.at("src/b"), disk.at("api/b"));
    expect(diffOf(disk).files).toMatchObject([{ gained: ["api/b/pay.py"], lost: ["src/z/pay.py"] }]);
  });
});

describe("a link in the place of a file, or the reverse, changes only what its text does", () => {
  const TEXT = "See @gone.md\n";
  const RULE = { ".claude/rules/a.md": TEXT };

  test.each([
    ["CLAUDE.md", { "CLAUDE.md": TEXT }, { "AGENTS.md": TEXT, "CLAUDE.md": { link: "AGENTS.md" } }],
    ["CLAUDE.md", { "AGENTS.md": TEXT, "CLAUDE.md": { link: "AGENTS.md" } }, { "CLAUDE.md": TEXT }],
    [".claude/rules/a.md", RULE, { "docs/b.md": TEXT, ".claude/rules/a.md": { link: "../../docs/b.md" } }],
    [".claude/rules", RULE, { "docs/a.md": TEXT, ".claude/rules": { link: "../docs" } }],
    ["a.md", { "CLAUDE.md": "@a.md\n", "a.md": TEXT }, { "b.md": TEXT, "a.md": { link: "b.md" } }],
  ])("%s", (replaced, before, after) => {
    const disk = branched(before);
    disk.remove(replaced);
    for (const [file, content] of Object.entries(after)) disk.write(file, content);
    expect(changesOf(disk)).toEqual([]);
    expect(findingsOf(disk, ["--since", "main", "--only", "dead-import"])).toEqual([]);
  });

  test("a linked folder's new rule is new", () => {
    const disk = branched({ ...RULE, "docs/a.md": "Other.\n", "docs/b.md": "Be brief.\n" });
    disk.remove(".claude/rules");
    disk.write(".claude/rules", { link: "../docs" });
    expect(changesOf(disk)).toEqual(["docs/b.md starts-loading", "docs/a.md text"]);
  });

  test("a link that git has checked out as a file is no change", () => {
    const disk = branched({ "CLAUDE.md": { link: "docs/a.md" }, "docs/a.md": "A.\n" });
    disk.remove("CLAUDE.md");
    disk.git("-c", "core.symlinks=false", "checkout", "CLAUDE.md");
    expect(changesOf(disk)).toEqual([]);
  });
});

describe("diff tells of all else that steers Claude", () => {
  const [SKILL, AGENT, SETTINGS] = [
    ".claude/skills/ship/SKILL.md",
    ".claude/agents/critic.md",
    ".claude/settings.json",
  ];
  const defined = (name, description, body = "Steps.") =>
    `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
  const hook = (command, matcher) => [{ matcher, hooks: [{ type: "command", command }] }];
  const hooks = { Stop: hook('"$CLAUDE_PROJECT_DIR"/bin/verify.sh') };
  const settings = (more) => JSON.stringify({ hooks, permissions: { ask: ["Bash(rm *)"] }, env: { A: "1" }, ...more });
  const SETUP = {
    [SKILL]: defined("ship", "Use to release."),
    [AGENT]: defined("critic", "Reads code."),
    [SETTINGS]: settings(),
    "bin/verify.sh": "make test\n",
  };
  const EDITED = "Edited files of skills, subagents, hooks or settings:";

  test("a skill that was moved is not called deleted, and a description without room is named", () => {
    const disk = onDisk({
      ".claude/skills/ship.md": defined("ship", "word ".repeat(320)),
      [SKILL.replace("ship", "a")]: defined("a", "word ".repeat(200)),
    });
    const base = committed(disk);
    disk.write(SKILL, disk.read(".claude/skills/ship.md"));
    disk.remove(".claude/skills/ship.md");
    expect(rulelens(disk, ["diff", base]).stdout.split("\n")).toEqual(
      expect.arrayContaining([
        "Listed without a description, since the list of skills is full: ship.",
        "Moved files of skills, subagents, hooks or settings: .claude/skills/ship.md.",
      ]),
    );
  });

  test.each([
    [SKILL, defined("ship", "Use to publish."), ["Listed with another description: ship."]],
    [AGENT, defined("critic", "Reads docs."), ["Listed with another description: critic."]],
    [SKILL, defined("ship", "Use to release.", "Steps. And more."), [`${EDITED} ${SKILL}.`]],
    ["bin/verify.sh", "true\n", [`${EDITED} bin/verify.sh.`]],
    [
      `web/${SKILL}`,
      defined("ship", "For the web."),
      [`New files of skills, subagents, hooks or settings: web/${SKILL}.`],
    ],
    [SETTINGS, settings({ hooks: { ...hooks, SessionStart: hook("date") } }), ["Added to hooks.SessionStart: date."]],
    [
      SETTINGS,
      settings({ permissions: { deny: ["Read(.env)"] } }),
      ["Removed from permissions.ask: Bash(rm *).", "Added to permissions.deny: Read(.env)."],
    ],
    [
      SETTINGS,
      settings({ hooks: { Stop: hook(hooks.Stop[0].hooks[0].command, "x") } }),
      ["The setting hooks.Stop has changed."],
    ],
    [SETTINGS, settings({ env: { A: "private" } }), ["The setting env.A has changed."]],
  ])("%s: %#", (file, text, lines) => {
    const disk = branched(SETUP);
    disk.write(file, text);
    expect(rulelens(disk, "diff main").stdout.trimEnd().split("\n").slice(1)).toEqual(lines);
  });

  test.each([
    ["src/web/.claude/settings.json", settings({ permissions: { deny: ["Read(.env)"] } }), "added"],
    ["src/web/.mcp.json", "{}", "added"],
    ["docs/steps.md", "Tag it.\n", "edited"],
    ["docs/notes.txt", "Be thorough.\n", "edited"],
    ["docs/people.md", "Ask Bo.\n", "edited"],
  ])("such as %s, in a subfolder's setup or imported by a skill", (file, text, change) => {
    const disk = branched({
      [SKILL]: defined("ship", "Use to release.", "Follow @../../../docs/steps.md and @docs/people.md"),
      "docs/steps.md": "See @notes.txt and @steps.md\n",
      "docs/notes.txt": "Be quick.\n",
      "docs/people.md": "Ask Al.\n",
    });
    disk.write(file, text);
    expect(diffOf(disk).otherFiles).toContainEqual({ file, change });
  });

  test("but not of a new layout, or of ignored settings", () => {
    const disk = branched(SETUP);
    disk.write(SETTINGS, JSON.stringify({ env: {}, ...JSON.parse(settings()) }, null, 2));
    expect(rulelens(disk, "diff main").stdout).toMatch(/^Nothing has changed/);
    const bare = branched({ ".gitignore": "*.local.json\n", ".claude/settings.local.json": settings() });
    bare.write(".claude/rules/a.md", "Be brief.\n");
    expect(diffOf(bare)).toMatchObject({ files: [{ change: "starts-loading" }], settings: [] });
  });
});

describe("check --since", () => {
  const since = (disk) => findingsOf(disk, ["--since", "main", "--min-severity", "warning"]);

  test("keeps quiet on old findings, also when their lines or their text move", () => {
    const disk = branched();
    const [old] = diagnosticsOf(disk);
    disk.write("CLAUDE.md", `# Shop\n\nBe kind.\n\n${PROJECT["CLAUDE.md"]}`);
    expect(diagnosticsOf(disk)[0]).toMatchObject({ line: old.line + 4, fingerprint: old.fingerprint });
    expect(since(disk)).toEqual([]);
    disk.write("CLAUDE.md", "@AGENTS.md\n");
    disk.write("AGENTS.md", "See @docs/gone.md\n");
    expect(rulelens(disk, "check --since main").status).toBe(0);
  });

  test("reports a memory file that the change did not touch", () => {
    const disk = branched();
    disk.git("mv", "api", "routes");
    committed(disk);
    expect(since(disk)).toEqual([".claude/rules/api.md dead-glob"]);
  });

  test("reports the new one of two that are alike, and each has its own fingerprint", () => {
    const disk = branched();
    disk.write("CLAUDE.md", `Read @docs/gone.md first.\n\n${PROJECT["CLAUDE.md"]}`);
    expect(diagnosticsOf(disk, ["--since", "main"]).map(({ line }) => line)).toEqual([1]);
    const { results } = JSON.parse(rulelens(disk, "check --format sarif --only dead-import").stdout).runs[0];
    expect(new Set(results.map(({ partialFingerprints }) => partialFingerprints["rulelens/v1"])).size).toBe(2);
  });
});

describe("many findings", () => {
  const foreign = Object.fromEntries(
    [..."abcdefgh"].map((name) => [`.claude/rules/${name}.md`, `---\nglobs: src/**\n---\nRule ${name}.\n`]),
  );
  const files = { ...foreign, "CLAUDE.md": "- Never run `terraform destroy`.\n\nSee @docs/gone.md\n", "src/a.ts": "" };

  test("are folded in text, with hints counted, and whole when asked for and in JSON", () => {
    const disk = onDisk(files);
    const { stdout } = rulelens(disk, "check");
    expect(stdout.match(/warning ignored-scope/g)).toHaveLength(3);
    expect(stdout).toMatch(/and 5 more like it, in 5 files[^]*1 hint/);
    expect(stdout).not.toContain("unenforced-rule");
    expect(rulelens(disk, "check --min-severity hint").stdout).toContain("unenforced-rule");
    expect(rulelens(disk, "check --only ignored-scope")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("h.md"),
    });
    expect(diagnosticsOf(disk)).toHaveLength(10);
    expect(findingsOf(disk, ["--min-severity", "error"])).toEqual(["CLAUDE.md dead-import"]);
    expect(rulelens(disk, "check --only dead-globs")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Did you mean dead-glob?"),
    });
  });

  test("--unsafe-fixes adds the paths, and neither creates nor deletes anything", () => {
    const disk = onDisk(files);
    rulelens(disk, "check --fix");
    expect(disk.read(".claude/rules/a.md")).toBe(files[".claude/rules/a.md"]);
    rulelens(disk, "check --fix --unsafe-fixes");
    expect(disk.read(".claude/rules/h.md")).toBe('---\nglobs: src/**\npaths:\n  - "src/**"\n---\nRule h.\n');
    expect([disk.read("CLAUDE.md"), disk.exists("docs")]).toEqual([files["CLAUDE.md"], false]);
  });
});
