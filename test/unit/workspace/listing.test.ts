import { expect, test } from "vitest";
import { DiskWorkspace, entriesOnDisk } from "../../../server/src/workspace/disk-workspace";
import { GitIgnore } from "../../../server/src/workspace/git-ignore";
import { listWithGit } from "../../../server/src/workspace/git-listing";
import { listByWalking } from "../../../server/src/workspace/walk-listing";
import { at, parseFixture, ROOT, workspaceOf } from "../../support/fixture";
import { onDisk } from "../../support/scratch";

const PROJECT = {
  ".gitignore": "*.log\r\n/out\r\nbuild/\r\nCLAUDE.local.md\r\n",
  "a.log": "",
  "CLAUDE.local.md": "",
  "out/CLAUDE.md": "",
  "web/.gitignore": "!kept.log\n",
  "web/kept.log": "",
  "web/out/[id] é.ts": "",
  "web/build": "",
  alias: { link: "web" },
};

test("a walk lists what git does", async () => {
  const disk = onDisk(PROJECT);
  disk.git("init", "-q", "vendor");
  const summary = ({ files, ignored, opaqueFolders }) => ({ files: files.toSorted(), ignored, opaqueFolders });
  const walked = summary(listByWalking(new DiskWorkspace(), disk.root, entriesOnDisk));
  expect(walked).toEqual({
    files: [
      ".gitignore",
      "CLAUDE.local.md",
      "alias",
      "web/.gitignore",
      "web/build",
      "web/kept.log",
      "web/out/[id] é.ts",
    ],
    ignored: ["CLAUDE.local.md"],
    opaqueFolders: ["vendor"],
  });
  expect(summary(await listWithGit(new DiskWorkspace().sources.git, disk.root))).toEqual(walked);
});

test.each([
  ["linux", "new/b.log", true],
  ["linux", "web/deep/kept.log", false],
  ["linux", "web/build/kept.log", true],
  ["linux", "../a.log", false],
  ["linux", "A.LOG", false],
  ["macos", "A.LOG", true],
])("on %s, whether %s would be ignored is %s", (os, path, ignored) => {
  const workspace = workspaceOf(parseFixture(PROJECT).tree, { os });
  expect(new GitIgnore(workspace, ROOT).ignores(at(path))).toBe(ignored);
});
