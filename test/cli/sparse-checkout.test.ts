/** No edit puts a file where git tracks one that is not checked out. */
import { expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const PROJECT = {
  "CLAUDE.md": "# Shop\n\n- Never run `npm publish`.\n\n## Layers\n\nThe app has three layers.\n",
  "src/a.md": "A.\n",
};

/** Only the files of `PROJECT` stay on the disk. */
function sparse(leftOut) {
  const disk = onDisk({ ...PROJECT, ...leftOut });
  committed(disk);
  disk.git("sparse-checkout", "set", "--no-cone", "/CLAUDE.md", "/src/a.md");
  return disk;
}

test.each([
  [".claude/settings.json", "move CLAUDE.md:3 --to deny"],
  [".claude/hooks/rulelens/guard.json", "move CLAUDE.md:3 --to hook"],
  [".claude/hooks/rulelens/rulelens.mjs", "move CLAUDE.md:3 --to hook"],
  [".gitignore", "move CLAUDE.md:5 --to local"],
  ["docs/layers.md", "move CLAUDE.md:5 --to doc --name layers"],
  [".claude/rules/layers.md", "move CLAUDE.md:5 --to rule --name layers --paths src/**"],
  ["src/CLAUDE.md", "move CLAUDE.md:5 --to nested --dir src"],
  ["docs/b.md", "rename src/a.md docs/b.md"],
  ["docs", "rename src/a.md docs/b.md"],
])("%s is not replaced by %s", (file, command) => {
  const disk = sparse({ [file]: "{}\n" });
  const { status, stderr } = rulelens(disk, command);
  expect(stderr).toContain(`Git tracks \`${file}\`, which this sparse checkout leaves out`);
  expect([status, disk.git("status", "--porcelain").toString()]).toEqual([1, ""]);
});

test("a folder is not renamed onto one that is left out", () => {
  const disk = sparse({ "docs/a.md": "The team's page.\n" });
  expect(rulelens(disk, "rename src docs").stderr).toContain("`git sparse-checkout add docs`");
});

test("after the remedy, the edit keeps what the team had", () => {
  const disk = sparse({ ".claude/settings.json": '{ "permissions": { "deny": ["Read(.env)"] } }\n' });
  const [, remedy] = /`git (.+)`/.exec(rulelens(disk, "move CLAUDE.md:3 --to deny").stderr);
  disk.git(...remedy.split(" "));
  rulelens(disk, "move CLAUDE.md:3 --to deny");
  expect(disk.read(".claude/settings.json")).toMatch(/Read\(\.env\).*npm publish/s);
});

test("a new name in a folder that is left out is free, and so is that of a file which the user has deleted", () => {
  const disk = sparse({ "docs/other.md": "The team's page.\n" });
  expect(rulelens(disk, "move CLAUDE.md:5 --to doc --name layers").status).toBe(0);
  disk.remove("src/a.md");
  expect(rulelens(disk, "rename docs/layers.md src/a.md").status).toBe(0);
});

test.each([
  ["doc", "docs/layers.md"],
  ["rule --paths src/**", ".claude/rules/layers.md"],
  ["skill", ".claude/skills/layers/SKILL.md"],
])("the default name for a %s steps aside from %s", (to, file) => {
  const disk = sparse({ [file]: "The team's text.\n" });
  expect([rulelens(disk, `move CLAUDE.md:5 --to ${to}`).status, disk.exists(file)]).toEqual([0, false]);
});

test.each(["--since HEAD~", "--staged --since HEAD~"])(
  "check %s says why it cannot fix a file that is left out",
  (flags) => {
    const disk = onDisk({ ...PROJECT, "web/style.md": "Be brief.\n" });
    committed(disk);
    disk.write("web/CLAUDE.md", "See @Style.md\n");
    committed(disk);
    expect(rulelens(disk, `check ${flags}`).stdout).toContain("--fix");
    disk.git("sparse-checkout", "set", "src");
    const { stdout, stderr } = rulelens(disk, `check ${flags} --fix`);
    expect(stdout).toContain("web/CLAUDE.md");
    expect(stdout).not.toContain("--fix");
    expect(stderr).toMatch(/Cannot fix web\/CLAUDE.md: .*`git sparse-checkout add web`/);
  },
);
