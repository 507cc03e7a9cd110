import { expect, test } from "vitest";
import { groupsOf, launchFolderOf } from "../../../client/src/context/groups";
import { BRIEF_REASONS } from "../../../client/src/context/reasons";
import { shortLabel } from "../../../client/src/context/short-label";
import { approximately, withoutIcons, withoutLinks } from "../../../client/src/wording";
import type { ContextView, LoadedRow } from "../../../server/src/protocol";
import { NOT_LOADING_REASONS } from "../../../server/src/semantics/load-status/reasons";

const file = (label: string, tokens: number, more: Partial<LoadedRow> = {}): LoadedRow => ({
  uri: `file:///repo/${label}`,
  label,
  tokens,
  lines: 10,
  scope: "project",
  why: "project instructions",
  truncated: false,
  problems: { errors: 0, warnings: 0 },
  sections: [],
  imports: [],
  topics: [],
  ...more,
});

const view = (more: Partial<ContextView>): ContextView => ({
  root: "file:///repo",
  launchDir: "file:///repo",
  hasMemoryFiles: true,
  hasProjectFiles: true,
  agentsFiles: [],
  listed: [],
  launch: [],
  forFile: [],
  notLoaded: [],
  hooks: [],
  launchDifferences: [],
  unread: [],
  ...more,
});

const atLaunch = (...launch: LoadedRow[]) => groupsOf(view({ launch }), { fileName: undefined, afterCompact: false });

test("a total counts imports at any depth, but no topic files", () => {
  const imports = [file("a.md", 400, { imports: [file("b.md", 300)] })];
  const topics = [{ uri: "file:///ports.md", label: "ports.md", lines: 99, tokens: 9000 }];
  const groups = atLaunch(file("CLAUDE.md", 600, { imports }), file("MEMORY.md", 100, { topics }));
  expect(groups.map(({ label, description }) => [label, description])).toEqual([
    ["Total", "~1.4k tokens"],
    ["At launch", "~1.4k tokens"],
  ]);
});

test("a section shows its share of the file, and a lone one is left out", () => {
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };
  const section = (title: string, tokens: number) => ({ title, tokens, lines: 1, range, sections: [] });
  const [, group] = atLaunch(
    file("two.md", 200, { sections: [section("Build", 150), section("Style", 50)] }),
    file("one.md", 200, { sections: [section("All", 200)] }),
  );
  expect(group.children.map(({ children }) => children.map(({ description }) => description))).toEqual([
    ["~150 · 75%", "~50 · 25%"],
    [],
  ]);
});

test("a long run of rows with one reason is folded, and keeps its marks", () => {
  const rule = (_, number) =>
    file(`${number}.md`, 100, { why: "rule without paths", problems: { errors: 1, warnings: 0 } });
  const [, group] = atLaunch(file("CLAUDE.md", 600), ...Array.from({ length: 7 }, rule));
  expect(group.children).toMatchObject([
    { label: "CLAUDE.md" },
    { label: "7 files", description: "~700 · without paths", marks: { errors: 7 } },
  ]);
});

test("the launch folder is named from the root, with its own characters", () => {
  expect(
    launchFolderOf(view({ root: "file:///c%3A/my%20repo", launchDir: "file:///c%3A/my%20repo/apps/%5Bid%5D" })),
  ).toBe("apps/[id]");
});

test.each([
  [".claude/rules/api.md", "rules/api.md"],
  ["web/.claude/rules/api.md", "web/rules/api.md"],
  ["~/.claude/rules/api.md", "~/.claude/rules/api.md"],
  ["~/.claude/projects/-repo/memory/MEMORY.md", "memory/MEMORY.md"],
  ["packages/checkout/src/CLAUDE.md", "…/checkout/src/CLAUDE.md"],
  ["docs/a-name-that-is-longer-than-a-row.md", "a-name-that-i…han-a-row.md"],
])("%s is shown as %s", (path, label) => {
  expect(shortLabel(path, 26)).toBe(label);
});

test("every reason that the server gives has its brief words", () => {
  expect(Object.keys(BRIEF_REASONS).sort()).toEqual(NOT_LOADING_REASONS.toSorted());
});

test("token counts are shown as estimates", () => {
  expect([0, 999, 1400, 23_400].map(approximately)).toEqual(["~0", "~999", "~1.4k", "~23k"]);
});

test("a file's text makes no link and no icon", () => {
  expect(withoutLinks("[run](command:a) [b](https://example.com)")).not.toContain("](");
  expect(withoutIcons("echo $(pwd) $(git status)")).toBe("echo \\$(pwd) $(git status)");
});
