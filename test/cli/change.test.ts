/** `diff`, `check --since` and the filters of `check`, on real repositories. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { diagnosticsOf, findingsOf, rulelens } from "./rulelens";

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

const diffOf = (disk) => JSON.parse(rulelens(disk, "diff main --format json").stdout);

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
