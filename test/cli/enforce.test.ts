import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const DUTY = { "CLAUDE.md": "Always run `make verify` before opening a pull request.\n" };
const move = (disk, ...flags) => rulelens(disk, ["move", "CLAUDE.md:1", "--command", "make verify", ...flags]);

test.each([
  [["--to", "hook"], 1, "`--as ban`"],
  [["--to", "deny"], 1, "`--as ban`"],
  [["--to", "deny", "--paths", "src/**"], 2, "--paths goes with"],
  [["--to", "hook", "--as", "before-pr"], 2, "--as takes ban"],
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
