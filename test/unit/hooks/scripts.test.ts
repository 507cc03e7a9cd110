import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";

let folder;

beforeEach(() => {
  folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulelens [a] ")));
  fs.cpSync("dist/hooks", folder, { recursive: true });
});

afterEach(() => fs.rmSync(folder, { recursive: true }));

function run(name, list, call = {}) {
  const text = typeof list === "string" ? list : `\ufeff${JSON.stringify({ version: 1, ...list })}`;
  fs.writeFileSync(path.join(folder, `${name}.json`), text);
  return spawnSync(process.execPath, [path.join(folder, "rulelens.mjs"), name, folder], {
    input: JSON.stringify(call),
    encoding: "utf8",
    env: { PATH: process.env.PATH, HOME: folder, USERPROFILE: folder },
  });
}

describe("the guard", () => {
  const rules = [{ command: "git add -A", reason: "Stage files by name." }];
  const guard = (command, tool_name = "Bash") => run("guard", { rules }, { tool_name, tool_input: { command } });

  test("blocks with the rule as its reason", () => {
    expect(guard("cd a && git add -A")).toMatchObject({ status: 2, stderr: expect.stringContaining(rules[0].reason) });
    expect(guard("& C:\\Git\\git.exe add `\n -A", "PowerShell").status).toBe(2);
  });

  test("gives the reason of several bans once", () => {
    const both = [...rules, { ...rules[0], command: "git add ." }];
    const { stderr } = run("guard", { rules: both }, { tool_input: { command: "git add -A ." } });
    expect(stderr.match(/forbids|Stage files/g)).toEqual(["forbids", "Stage files", "forbids"]);
  });

  test("lets other commands through in silence", () => {
    expect(guard("git add a")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });

  test.each([
    ["{", /guard\.json: .*JSON/],
    [{ version: 2 }, /"version": 1, not 2/],
    [{ rules: {} }, /"rules" is not a list/],
    [{ rules: [{}] }, /item 1 of "rules"/],
  ])("names what is wrong with the list %j", (list, cause) => {
    expect(run("guard", list)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
  });
});

describe("the hook after an edit", () => {
  const complain = [
    process.execPath,
    "-e",
    "console.log(JSON.stringify(process.argv.slice(1))), process.exit(1)",
    "{file}",
  ];
  const edit = (file, entry) =>
    run("after-edit", { commands: [entry] }, { tool_input: { file_path: path.join(folder, file) } });

  test("passes the path as one argument, and tells Claude of a failure", () => {
    const name = "a $(b); 'c' $&.ts";
    const { status, stderr } = edit(name, { run: complain });
    expect(status).toBe(2);
    expect(stderr).toContain(JSON.stringify([path.join(folder, name)]));
  });

  test("keeps to its folder and its extensions", () => {
    fs.mkdirSync(path.join(folder, "web"));
    const statuses = ["web/a.ts", "web/a.md", "website/a.ts", "../a.ts"].map(
      (file) => edit(file, { run: complain, folder: "web", extensions: [".ts"] }).status,
    );
    expect(statuses).toEqual([2, 0, 0, 0]);
  });

  test("keeps to its paths", () => {
    const paths = ["**/*.py", "app/\\[id\\]", "中文/*.md"];
    const files = ["a.py", "b/a.py", "app/[id]/a", "中文/a.md", "apy", "app/i/a", "中文/b/a.md"];
    expect(files.map((file) => edit(file, { run: complain, paths }).status)).toEqual([2, 2, 2, 2, 0, 0, 0]);
  });

  test("is silent on success, and names a program that is missing", () => {
    expect(edit("a.ts", { run: [process.execPath, "-e", ""] })).toMatchObject({ status: 0, stderr: "" });
    expect(edit("a.ts", { run: ["no-such-formatter"] }).stderr).toContain("no-such-formatter ENOENT");
  });
});

describe("the hook at the start", () => {
  function contextOf(texts, files, cwd = os.tmpdir()) {
    for (const [name, text] of Object.entries(texts)) fs.writeFileSync(path.join(folder, name), text);
    const { stdout } = run("session-start", { files }, { cwd });
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  }

  test("cuts a file at a line's end, and names those that are missing", () => {
    const context = contextOf({ "a.md": "First line.\nSecond line." }, [
      { path: "~/a.md", maxCharacters: 15 },
      { path: "~/gone.md" },
    ]);
    expect(context).toMatch(/missing.*gone\.md\n\nContents of .*a\.md:\n\nFirst line\.\n\[Cut here/);
  });

  test("shares Claude Code's limit between the files", () => {
    const texts = { "a.md": "Ä".repeat(20_000), "b.md": "Ö".repeat(20_000), "c.md": "The last rule." };
    const context = contextOf(
      texts,
      Object.keys(texts).map((name) => ({ path: `~/${name}` })),
    );
    expect(context.length).toBeLessThanOrEqual(10_000);
    expect(context).toMatch(/Ä{4500}[^]*Ö{4500}[^]*The last rule\.$/);
  });

  test("leaves out what Claude Code loads itself", () => {
    const below = path.join(folder, "web");
    expect(contextOf({ "a.md": "A rule." }, [{ path: "~/a.md", skipUnder: "~" }], below)).toBe("");
    expect(contextOf({}, [{ path: "~/a.md", skipIn: "~" }], folder)).toBe("");
    expect(contextOf({}, [{ path: "~/a.md", skipIn: "~" }], below)).toContain("A rule.");
  });
});

describe("in a repository", () => {
  const git = (...args) =>
    spawnSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", "-C", folder, ...args], {
      encoding: "utf8",
    });
  const bash = (command, cwd = folder) => ({ cwd, tool_name: "Bash", tool_input: { command } });
  const write = (file, text = "") => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  };
  /** It fails until there is a file named `mended` in its folder. */
  const check = [process.execPath, "-e", "console.log('2 failed'), process.exit(+!fs.existsSync('mended'))"];

  beforeEach(() => {
    git("init", "--initial-branch=main");
    write("migrations/1.sql");
    write(".gitignore", "*.json\n*.mjs\ntrees\n");
    git("add", ".");
    git("commit", "--message=Start");
    git("branch", "feature");
  });

  test("the guard blocks a push to main, however it is spelled", () => {
    const blocks = (line) =>
      run("guard", { rules: [{ command: "git push", branches: ["main"] }] }, bash(line)).status === 2;
    const refspecs = [
      "main",
      "HEAD",
      "HEAD:main",
      "+main",
      "feature:refs/heads/main",
      ":main",
      "--delete main",
      "feature main",
    ];
    const blocked = [
      "git push",
      "git push -u origin",
      "git push --all",
      "git -C . push origin main",
      ...refspecs.map((refspec) => `git push origin ${refspec}`),
    ];
    const allowed = [
      "git push origin feature",
      "git push origin main-fix",
      "git push origin main:feature",
      "git push --tags",
      "git switch -c a && git push -u origin HEAD",
      "git checkout feature && git push",
      "git pull origin main",
    ];
    expect([...blocked, ...allowed].filter(blocks)).toEqual(blocked);
    git("switch", "feature");
    expect(["git push", "git checkout main && git push"].map(blocks)).toEqual([false, true]);
  });

  test("the guard tells an install of a package from a plain one", () => {
    const rules = [{ command: "npm install", needsOperand: true }];
    const lines = ["npm install", "npm i --omit=dev", "npm install --omit dev", "npm i -D left-pad"];
    expect(lines.map((line) => run("guard", { rules }, bash(line)).status)).toEqual([0, 0, 0, 2]);
  });

  test("a commit waits for its check, in the worktree that Claude is in", () => {
    const attempt = (...call) =>
      run("before-command", { commands: [{ before: "git commit", run: check }] }, bash(...call));
    expect(attempt("git add a && git commit -m a")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("2 failed"),
    });
    expect(attempt("git log --grep commit").status).toBe(0);
    git("worktree", "add", "trees/a", "feature");
    write("trees/a/mended");
    expect([
      attempt("git commit", path.join(folder, "trees/a/migrations")).status,
      attempt("git commit").status,
    ]).toEqual([0, 2]);
  });

  test("the hook after an edit follows Claude into a worktree", () => {
    git("worktree", "add", "trees/a", "feature");
    const commands = [
      { run: [process.execPath, "-e", "console.log(process.cwd()), process.exit(1)"], paths: ["migrations/**"] },
    ];
    const { stderr } = run(
      "after-edit",
      { commands },
      { tool_input: { file_path: path.join(folder, "trees/a/migrations/1.sql") } },
    );
    expect(stderr.trim().split("\n").at(-1)).toBe(path.join(folder, "trees/a"));
  });

  test("a stop is checked again after a repair, let go after three blocks, and not checked while nothing changes", () => {
    const stop = (stop_hook_active) =>
      run("before-stop", { commands: [{ run: check }] }, { cwd: folder, session_id: folder, stop_hook_active }).status;
    expect([false, true, true, true, false].map(stop)).toEqual([2, 2, 2, 0, 0]);
    write("a.ts");
    expect(stop(false)).toBe(2);
    write("mended");
    expect(stop(true)).toBe(0);
  });

  test("committed files are kept, and new ones can be added and edited", () => {
    write("migrations/2.sql");
    const edit = (file) =>
      run(
        "keep-files",
        { rules: [{ paths: ["migrations/**"] }] },
        { tool_input: { file_path: path.join(folder, file) } },
      ).status;
    expect(["migrations/1.sql", "migrations/2.sql", "migrations/3.sql", ".gitignore"].map(edit)).toEqual([2, 0, 0, 0]);
  });
});
