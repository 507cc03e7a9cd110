import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { findingsOf, rulelens } from "./rulelens";

test("a named folder stands for what its symlinks lead to", () => {
  const disk = onDisk({ "shared.md": "@gone.md\n", ".claude/rules/a.md": { link: "../../shared.md" } });
  expect(findingsOf(disk, [".claude"])).toEqual(["shared.md dead-import"]);
});

test.each([".claude", ".claude/rules"])("without git, %s is part of the folder that holds it", (folder) => {
  const disk = onDisk({ ".claude/rules/go.md": "@gone.md\n" }, { git: false });
  expect(findingsOf(disk, [folder])).toEqual([".claude/rules/go.md dead-import"]);
});

test("a file of the user's own is checked with the current project, and not with all of the home folder", () => {
  const disk = onDisk({ "src/a.ts": "", "~/.rulelens.json": "broken", "~/.claude/CLAUDE.md": "@gone.md\n" });
  const args = [disk.at("~/.claude/CLAUDE.md"), "--managed-dir", "none"];
  expect(findingsOf(disk, args)).toEqual(["../home/.claude/CLAUDE.md dead-import"]);
  expect(findingsOf(disk, args, { cwd: disk.env.HOME })).toEqual([".claude/CLAUDE.md dead-import"]);
});

test("the home folder is not the project of a file below it", () => {
  const disk = onDisk({ "~/.rulelens.json": "broken", "~/shop/CLAUDE.md": "@gone.md\n" });
  expect(findingsOf(disk, ["shop/CLAUDE.md"], { cwd: disk.env.HOME })).toEqual(["shop/CLAUDE.md dead-import"]);
});

test("the diff of a folder's rename is a patch that moves and edits its files", () => {
  const disk = onDisk({
    "CLAUDE.md": "@docs/a.md\n",
    "docs/a.md": "@../b.md\n",
    "docs/c é.md": "C.\n",
    "b.md": "B.\n",
  });
  disk.write("move.patch", rulelens(disk, ["rename", "docs", "web/my docs", "--diff"]).stdout);
  disk.git("apply", "move.patch");
  expect(["web/my docs/a.md", "web/my docs/c é.md"].map(disk.read)).toEqual(["@../../b.md\n", "C.\n"]);
  expect([disk.exists("docs"), findingsOf(disk)]).toEqual([false, []]);
});

test("a folder can move though it holds a symlink to something imported", () => {
  const disk = onDisk({ "CLAUDE.md": "@shared/a.md\n", "shared/a.md": "A.\n", "web/lib": { link: "../shared" } });
  expect(rulelens(disk, "rename web site")).toMatchObject({ status: 0, stderr: "" });
});

test("a file is renamed into a folder that ends with a slash", () => {
  const disk = onDisk({ "CLAUDE.md": "@a.md\n", "a.md": "A.\n", "docs/b.md": "" });
  rulelens(disk, "rename a.md docs/");
  expect(["CLAUDE.md", "docs/a.md"].map(disk.read)).toEqual(["@docs/a.md\n", "A.\n"]);
});

test("--fix fixes every file, around one that it must leave alone", () => {
  const folders = Array.from({ length: 40 }, (_, index) => `p${index}`);
  const disk = onDisk({
    "a.md": "A.\n",
    ...Object.fromEntries(folders.map((name) => [`${name}/CLAUDE.md`, "@../A.md\n"])),
  });
  disk.write("p17/CLAUDE.md", Buffer.from("@../A.md caf\xe9\n", "latin1"));
  expect(findingsOf(disk, ["--fix"]).filter((found) => found.endsWith("dead-import"))).toEqual([
    "p17/CLAUDE.md dead-import",
  ]);
});

test("a file that is read through a link to the project triggers its memory only if that link is added", () => {
  const disk = onDisk({ "lib/CLAUDE.md": "Dates are in UTC.\n", "lib/clock.js": "" });
  disk.write("../shortcut", { link: "repo" });
  const sent = (flags) => rulelens(disk, `context ../shortcut/lib/clock.js --format text ${flags}`).stdout;
  expect(sent("")).not.toContain("UTC");
  expect(sent("--add-dir ../shortcut")).toContain("UTC");
});
