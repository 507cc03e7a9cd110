import { describe, expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { findingsOf, rulelens } from "./rulelens";

const PROJECT = {
  "CLAUDE.md": "Count in cents.\n",
  "CLAUDE.local.md": "My port is 4100.\n",
  ".gitignore": "CLAUDE.local.md\n",
};
/** Git's own switch for taking the repository to be another user's. */
const OTHER_OWNER = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", GIT_CONFIG_NOSYSTEM: "1" };

describe("a failure of git is told once, and the summary is not a bare all-clear", () => {
  test.each([
    ["another owner", OTHER_OWNER, {}, /dubious ownership.*safe\.directory/],
    ["no git", { PATH: "/nowhere" }, {}, /not installed/],
    ["a damaged index", {}, { ".git/index": "garbage" }, /index file/],
    ["a damaged configuration", {}, { ".git/config": "[" }, /bad config line/],
  ])("%s", (_, env, damage, cause) => {
    const disk = onDisk(PROJECT);
    for (const [file, text] of Object.entries(damage)) disk.write(file, text);
    const { stdout, stderr, status } = rulelens(disk, "check CLAUDE.md CLAUDE.local.md", { env });
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(cause)]);
    expect([stdout, status]).toEqual([
      "No problems in 2 files. Git failed, so findings may be missing: standard error says why.\n",
      0,
    ]);
  });
});

test.each(["check --format json", "context", "why CLAUDE.md", "rename CLAUDE.md AGENTS.md --diff"])(
  "%s warns on standard error only",
  (command) => {
    const { stdout, stderr } = rulelens(onDisk(PROJECT), command, { env: OTHER_OWNER });
    expect(stderr.match(/Git failed/g)).toHaveLength(1);
    expect(stdout).toMatch(/^(?!.*Git failed).+/s);
  },
);

test.each([
  ["there is no repository", PROJECT, { git: false }, /^This folder is not in a git repository.*\n$/],
  ["no memory file is ignored", { "CLAUDE.md": PROJECT["CLAUDE.md"] }, {}, /^$/],
])("there is no warning of a failure if %s", (_, files, options, note) => {
  const { stdout, stderr } = rulelens(onDisk(files, options), "check");
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/^No problems in \d files?\.\n$/),
    expect.stringMatching(note),
  ]);
});

test.skipIf(process.platform === "win32")("a folder named like a pathspec does not make git fail", () => {
  const disk = onDisk({ ":(a)/CLAUDE.local.md": PROJECT["CLAUDE.local.md"], "~/.config/git/ignore": "*.local.md\n" });
  expect(findingsOf(disk)).toEqual([]);
});
