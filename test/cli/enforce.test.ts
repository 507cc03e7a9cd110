import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const DUTY = { "CLAUDE.md": "Always run `make verify` first.\n" };
const move = (disk, ...flags) => rulelens(disk, ["move", "CLAUDE.md:1", "--command", "make verify", ...flags]);

test.each([
  [["--to", "hook"], 1, "`--as ban`"],
  [["--to", "deny"], 1, "`--as ban`"],
  [["--to", "deny", "--as", "before-pr"], 1, "cannot run a command"],
  [["--to", "hook", "--as", "often"], 2, "--as takes ban"],
])("a duty is not made a ban by %j", (flags, status, advice) => {
  const disk = onDisk(DUTY);
  expect(move(disk, ...flags)).toMatchObject({ status, stderr: expect.stringContaining(advice) });
  expect(disk.exists(".claude")).toBe(false);
});

test("--as ban overrules the reading", () => {
  const disk = onDisk(DUTY);
  expect(move(disk, "--to", "deny", "--as", "ban").status).toBe(0);
  expect(disk.read(".claude/settings.json")).toContain("Bash(make verify *)");
});

test("--as says when a duty is run", () => {
  const disk = onDisk(DUTY);
  expect(move(disk, "--to", "hook", "--as", "before-pr").status).toBe(0);
  expect(JSON.parse(disk.read(".claude/hooks/rulelens/before-command.json")).commands).toEqual([
    { before: "gh pr create", run: ["make", "verify"] },
  ]);
});
