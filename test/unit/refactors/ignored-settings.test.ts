import { describe, expect, test } from "vitest";
import { analyse, at } from "../../support/fixture";

const utf16 = (text) => Buffer.from(text, "utf16le");
const json = JSON.stringify;

describe.each([
  ["enforce", ".claude/settings.json", { mechanism: "deny" }],
  ["enforce", ".claude/settings.local.json", { mechanism: "hook", settings: "personal" }],
  ["exclude-for-me", ".claude/settings.local.json", {}],
  ["load-from-any-folder", "~/.claude/settings.json", { files: ["CLAUDE.md"], maxCharacters: "100" }],
])("%s into %s", (id, path, answers) => {
  async function plan(settings) {
    const analysis = await analyse(
      { "CLAUDE.md": "Never run `npm install`.\n", [path]: settings },
      { userFiles: true },
    );
    return analysis.planRefactor(id, { path: at("CLAUDE.md"), span: { start: 0, end: 0 } }, answers);
  }

  test.each([
    [json({ hooks: { PreToolUse: [{ command: "a" }] } }), "`hooks.PreToolUse[0]` is not an object with `hooks`"],
    [json({ cleanupPeriodDays: 0 }), "`cleanupPeriodDays` is not a whole number above 0"],
    [json({ sandbox: { enabled: "true" } }), "`sandbox.enabled` is not true or false"],
    [json({ PreToolUse: [{}] }), "`PreToolUse` is not directly under the top-level `hooks`"],
    [utf16("\ufeff{ }").swap16(), "since it is UTF-16"],
    [utf16("{ }"), "since it is UTF-16"],
    [utf16("\ufeff{ }"), "is UTF-16, which Rulelens cannot edit"],
  ])("is refused with the cause, case %#", (settings, cause) => expect(plan(settings)).rejects.toThrow(cause));

  test("goes ahead beside what Claude Code forgives", async () => {
    const { changes } = await plan(json({ hooks: { PostToolUse: [{ command: "a" }] }, theme: 5 }));
    expect(changes).toContainEqual(expect.objectContaining({ kind: "edit", path: at(path) }));
  });
});
