/** `check --staged`, on real repositories and from real hooks. */
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, committed, onDisk } from "../support/scratch";
import { findingsOf, rulelens } from "./rulelens";

const STAGED = ["--staged", "--min-severity", "warning"];
const staged = (disk, ...more) => findingsOf(disk, [...STAGED, ...more]);

function started(files = {}) {
  const disk = onDisk({ "CLAUDE.md": "Count in cents.\n", ".claude/rules/old.md": "See @gone.md\n", ...files });
  committed(disk);
  disk.git("branch", "-M", "main");
  return disk;
}

test("every finding of a first commit is new", () => {
  const disk = onDisk({ "CLAUDE.md": "Count in cents.\n", "web/CLAUDE.md": "See @gone.md\n" });
  disk.git("add", "CLAUDE.md");
  expect(rulelens(disk, "check --staged")).toMatchObject({ status: 0, stdout: "No problems in 1 file.\n" });
  disk.git("add", "web");
  expect(staged(disk)).toEqual(["web/CLAUDE.md dead-import"]);
});

test("of a partly staged file, the staged text is checked and shown", () => {
  const disk = started();
  disk.write("CLAUDE.md", "See @staged.md\n");
  expect(staged(disk)).toEqual([]);
  disk.git("add", "CLAUDE.md");
  disk.write("CLAUDE.md", "Count in cents.\n");
  expect(rulelens(disk, "check --staged")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/1 \| See @staged\.md[^]*1 error in 2 files, new since HEAD/),
  });
});

test.each([
  ["untracked", () => undefined],
  ["only meant to be added", (disk) => disk.git("add", "-N", "docs/new.md")],
  ["ignored by an edit that is not staged", (disk) => disk.write(".gitignore", "docs\n")],
])("an import is dead if its file is %s", (_, leaveOut) => {
  const disk = started();
  disk.write("CLAUDE.md", "@docs/new.md\n");
  disk.write("docs/new.md", "Text.\n");
  disk.git("add", "CLAUDE.md");
  leaveOut(disk);
  expect(staged(disk)).toEqual(["CLAUDE.md dead-import"]);
  disk.git("add", "-f", "docs");
  expect(staged(disk)).toEqual([]);
});

test("a file is gone if the index lacks it, whatever the disk has", () => {
  const disk = started({ "CLAUDE.md": "@a.md\n", "web/CLAUDE.md": "@b.md\n", "a.md": "A.\n", "web/b.md": "B.\n" });
  disk.git("rm", "--cached", "a.md");
  disk.remove("web/b.md");
  expect(staged(disk)).toEqual(["CLAUDE.md dead-import"]);
});

test("the configuration is the staged one", () => {
  const disk = started();
  disk.write(".rulelens.json", "{");
  expect(rulelens(disk, "check --staged").status).toBe(0);
  disk.git("add", "-A");
  disk.remove(".rulelens.json");
  expect(rulelens(disk, "check --staged")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/rulelens\.json:1/),
  });
});

test("--since compares the index with the merge base", () => {
  const disk = started();
  disk.git("switch", "-c", "work");
  disk.write("CLAUDE.md", "See @committed.md\n");
  committed(disk);
  disk.write("web/CLAUDE.md", "See @untracked.md\n");
  expect([staged(disk), staged(disk, "--since", "main")]).toEqual([[], ["CLAUDE.md dead-import"]]);
});

test("--fix mends the new faults in the work tree, and fails until that is staged", () => {
  const disk = started({ "notes.md": "Text.\n", "web/CLAUDE.md": "@../Notes.md\n" });
  disk.write("CLAUDE.md", "@Notes.md\n");
  disk.git("add", "-A");
  disk.write("CLAUDE.md", "Not staged.\n\n@Notes.md\n");
  expect(rulelens(disk, "check --staged --fix")).toMatchObject({ status: 1, stderr: expect.stringMatching(/Stage/) });
  expect([disk.read("CLAUDE.md"), disk.read("web/CLAUDE.md")]).toEqual([
    "Not staged.\n\n@notes.md\n",
    "@../Notes.md\n",
  ]);
  expect(disk.git("show", ":CLAUDE.md").toString()).toBe("@Notes.md\n");
});

test("outside a repository it exits with 2", () => {
  expect(rulelens(onDisk({ "CLAUDE.md": "Text.\n" }, { git: false }), "check --staged")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a git repository"),
  });
});

/** The other branch has a fault of its own, and imports a file that this one has deleted if `isBreaking`. */
function diverged({ isBreaking }) {
  const disk = started({ "notes.md": "Text.\n" });
  disk.git("switch", "-c", "other");
  disk.write("web/CLAUDE.md", "See @theirs.md\n");
  disk.write("api/CLAUDE.md", "@../notes.md\n");
  committed(disk);
  disk.git("switch", "main");
  disk.write("CLAUDE.md", "See @ours.md\n");
  if (isBreaking) disk.remove("notes.md");
  committed(disk);
  return disk;
}

describe("in a merge", () => {
  test("only what neither parent has is new", () => {
    const disk = diverged({ isBreaking: true });
    disk.git("merge", "--no-commit", "other");
    expect(staged(disk)).toEqual(["api/CLAUDE.md dead-import"]);
  });

  test("conflicts come first", () => {
    const disk = diverged({ isBreaking: false });
    disk.write("web/CLAUDE.md", "Other text.\n");
    committed(disk);
    expect(() => disk.git("merge", "other")).toThrow();
    expect(rulelens(disk, "check --staged")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Resolve and stage `web/CLAUDE.md`"),
    });
  });
});

describe.skipIf(process.platform === "win32")("as a hook", () => {
  function hooked(disk, name = "pre-commit") {
    disk.write(`.git/hooks/${name}`, `#!/bin/sh\nexec "${process.execPath}" "${CLI}" check --staged\n`);
    fs.chmodSync(disk.at(`.git/hooks/${name}`), 0o755);
    return disk;
  }

  test.each([".", "../linked"])("it sees what `commit -a` and `commit PATH` take, in %s", (folder) => {
    const disk = hooked(started({ "a.txt": "" }));
    disk.git("worktree", "add", "../linked");
    const git = (...args) => disk.git("-C", folder, ...args);
    disk.write(`${folder}/CLAUDE.md`, "See @new.md\n");
    expect(() => git("commit", "-am", "All")).toThrow(/new\.md/);
    expect(() => git("commit", "-m", "One", "CLAUDE.md")).toThrow(/new\.md/);
    git("add", "CLAUDE.md");
    expect(() => git("commit", "-m", "Staged")).toThrow(/new\.md/);
    disk.write(`${folder}/a.txt`, "Text.\n");
    expect(() => git("commit", "-m", "Another", "a.txt")).not.toThrow();
  });

  test("it knows the other parent of a merge that git commits by itself", () => {
    const merge = (disk) => () => hooked(disk, "pre-merge-commit").git("merge", "--no-edit", "other");
    expect(merge(diverged({ isBreaking: false }))).not.toThrow();
    expect(merge(diverged({ isBreaking: true }))).toThrow(/1 error/);
  });
});
