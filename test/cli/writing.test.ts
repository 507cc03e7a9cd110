import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const FILES = {
  "CLAUDE.md": "# Shop\n\n@web/docs/a.md\n\n## Routes\n\nOne handler a file.\n",
  "b.md": "B.\n",
  "web/CLAUDE.md": "# Web\n\n@Docs/a.md\n\n## Pages\n\nOne page a file.\n",
  "web/docs/a.md": "@../../b.md\n",
  "web/docs/empty.md": "",
  "web/pages/a.ts": "",
};
const MOVE = "move CLAUDE.md:5 --to rule --paths web/** --name routes --managed-dir none";
const RENAME = "rename web/docs guide/for/web";

/** Each file with its text, and each folder. */
function treeOf({ root }) {
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => !/^\.git(\/|$)/.test(name));
  const contentOf = (file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8") : null);
  return Object.fromEntries(names.map((name) => [name, contentOf(path.join(root, name))]));
}

/** Options for a run in which `source` has replaced functions of `fs`. Permissions would not stop root. */
function patched(disk, source) {
  disk.write("../patch.cjs", `const fs = require("node:fs"); const real = { ...fs }; ${source}`);
  return { nodeArgs: ["--require", disk.at("../patch.cjs")] };
}

describe("a command that fails leaves the project as it was", () => {
  function expectNoChange(disk, args, cause, options) {
    const before = treeOf(disk);
    expect(rulelens(disk, args, options)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(cause),
    });
    expect(treeOf(disk)).toEqual(before);
  }

  test.each([
    ["b.md/docs", /`b.md` is not a folder/],
    [`new/${"n".repeat(300)}`, /ENAMETOOLONG.*Nothing was changed/],
    [`new/${"n".repeat(300)}/docs`, /ENAMETOOLONG.*Nothing was changed/],
  ])("a rename to an impossible place (%#)", (to, cause) =>
    expectNoChange(onDisk(FILES), `rename web/docs ${to}`, cause),
  );

  describe.each([
    [RENAME, false],
    [RENAME, true],
    [MOVE, false],
    [MOVE, true],
  ])("`%s`, with a hard link: %s", (args, isLinked) => {
    test("whichever call to the system fails", () => {
      const failingAt = (step) => `let steps = 0;
        for (const name of ["mkdirSync", "writeFileSync", "chmodSync", "renameSync", "truncateSync", "unlinkSync"])
          fs[name] = (...args) => {
            if (args[0].startsWith(process.cwd()) && ++steps === ${step}) throw new Error("EIO");
            return real[name](...args);
          };`;
      const disk = onDisk(FILES);
      if (isLinked) fs.linkSync(disk.at("CLAUDE.md"), disk.at("twin.txt"));
      const before = treeOf(disk);
      let failures = 0;
      for (
        let result;
        (result = rulelens(disk, args, patched(disk, failingAt(failures + 1)))).status !== 0;
        failures++
      ) {
        expect(result.stderr).toBe("rulelens: Cannot write: EIO. Nothing was changed.\n");
        expect(treeOf(disk)).toEqual(before);
      }
      expect(failures).toBeGreaterThan(5);
      expect(Object.keys(treeOf(disk)).join()).not.toContain(".tmp");
    });
  });

  test("a rename that the system only pretends to make", () => {
    const disk = onDisk(FILES);
    expectNoChange(
      disk,
      RENAME,
      /does not keep the name.*Nothing was changed/,
      patched(disk, "fs.renameSync = () => {};"),
    );
  });

  test("two hard links to one file that would need different texts", () => {
    const disk = onDisk({ "CLAUDE.md": FILES["CLAUDE.md"], "web/docs/a.md": "A.\n" });
    fs.linkSync(disk.at("CLAUDE.md"), disk.at("web/CLAUDE.md"));
    expectNoChange(disk, "move CLAUDE.md:5 --to nested --dir web", /are hard links to one file/);
  });
});

test("if the undoing fails too, moved text stays in its destination, and the command says so", () => {
  const disk = onDisk(FILES);
  fs.linkSync(disk.at("CLAUDE.md"), disk.at("twin.txt"));
  const result = rulelens(disk, MOVE, patched(disk, 'fs.truncateSync = () => { throw new Error("EIO"); };'));
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/Undoing failed too.*routes\.md/) });
  expect(disk.read(".claude/rules/routes.md")).toContain("One handler a file.");
});

describe("an edit keeps", () => {
  const EDITED = "# Shop\n\n@guide/for/web/a.md\n\n## Routes\n\nOne handler a file.\n";

  test("a hard link, even between two files that it edits", () => {
    const disk = onDisk(FILES);
    fs.linkSync(disk.at("CLAUDE.md"), disk.at("CLAUDE.local.md"));
    expect(rulelens(disk, "rename web/docs g").status).toBe(0);
    expect(disk.read("CLAUDE.local.md")).toBe(EDITED.replace("guide/for/web", "g"));
    expect(fs.statSync(disk.at("CLAUDE.md")).ino).toBe(fs.statSync(disk.at("CLAUDE.local.md")).ino);
  });

  test.runIf(process.getuid?.() === 0)("the owner, when root makes it", () => {
    const disk = onDisk(FILES);
    fs.chownSync(disk.at("CLAUDE.md"), 1234, 5678);
    fs.chmodSync(disk.at("CLAUDE.md"), 0o664);
    rulelens(disk, RENAME);
    expect(disk.read("CLAUDE.md")).toBe(EDITED);
    expect(fs.statSync(disk.at("CLAUDE.md"))).toMatchObject({ uid: 1234, gid: 5678, mode: 0o100664 });
  });

  test("the very file, where a new one could not be given its owner", () => {
    const disk = onDisk(FILES);
    const { ino } = fs.statSync(disk.at("CLAUDE.md"));
    rulelens(disk, RENAME, patched(disk, 'fs.chownSync = () => { throw new Error("EPERM"); };'));
    expect([disk.read("CLAUDE.md"), fs.statSync(disk.at("CLAUDE.md")).ino]).toEqual([EDITED, ino]);
  });
});

describe("--diff from a subfolder gives what the command would write", () => {
  const PROJECT = { ...FILES, ".gitignore": "/web/docs/*.log\n", "web/docs/a.log": "Ignored.\n" };
  const filesOf = (disk) => Object.entries(treeOf(disk)).filter(([, text]) => text !== null);
  const [GIT, PATCH] = [
    ["git", "apply"],
    ["patch", "-p1", "--force"],
  ];

  describe.each([
    [["check", "--fix"], true],
    [["move", "CLAUDE.md:5", "--to", "rule", "--paths", "pages/**", "--name", "pages"], true],
    [["move", "CLAUDE.md:5", "--to", "root"], false],
    [["rename", "pages", "site/pages"], true],
    [["rename", "docs", "../guide/é"], false],
    [["rename", "docs/a.md", "my notes.md"], false],
  ])("%j", (args, staysBelow) => {
    test.each([[GIT, "."], [PATCH, "."], ...(staysBelow ? [[GIT, "web"]] : [])])(
      "%j in %s",
      ([tool, ...flags], folder) => {
        const [written, applied] = [onDisk(PROJECT), onDisk(PROJECT)];
        rulelens(written, args, { cwd: written.at("web") });
        const { stdout, stderr } = rulelens(applied, [...args, "--diff"], { cwd: applied.at("web") });
        expect(stderr.includes(`Apply it in ${applied.root} with \`git apply\`.`)).toBe(!staysBelow);
        expect(spawnSync(tool, flags, { cwd: applied.at(folder), env: applied.env, input: stdout }).status).toBe(0);
        expect(filesOf(applied).sort()).toEqual(filesOf(written).sort());
      },
    );
  });

  test("with the user's own files, for `git apply --unsafe-paths`", () => {
    const disk = onDisk(FILES);
    disk.write("~/.claude/CLAUDE.md", `@${disk.at("b.md")}\n`);
    const { stdout, stderr } = rulelens(disk, "rename b.md c.md --diff");
    expect(stderr).toContain("`git apply --unsafe-paths`");
    disk.write("../a.patch", stdout);
    disk.git("apply", "--unsafe-paths", "../a.patch");
    expect(["~/.claude/CLAUDE.md", "c.md"].map(disk.read)).toEqual([`@${disk.at("c.md")}\n`, "B.\n"]);
  });
});

describe("git itself", () => {
  const RULE = { ".claude/rules/mine.md": "Mine.\n" };
  const ARGS = "rename .claude/rules/mine.md .claude/rules/me.md";

  test("still ignores a personal rule after its rename", () => {
    const disk = onDisk({ ...RULE, ".gitignore": "/.claude/rules/mine.md\n" });
    expect(rulelens(disk, ARGS).status).toBe(0);
    expect(disk.git("status", "--short", "-uall").toString()).toBe("?? .gitignore\n");
  });

  test("shows that the user's global file ignores a rule, which a note then says", () => {
    const disk = onDisk({ ...RULE, "~/.config/git/ignore": "mine.md\n" });
    expect(rulelens(disk, ARGS).stdout).toContain("global git ignore file may no longer cover `.claude/rules/me.md`");
  });
});
