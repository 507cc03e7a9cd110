import { expect, test } from "vitest";
import { groupsOf, launchFolderOf } from "../../../client/src/context/groups";
import { OBSTACLES, OTHER_OCCASIONS } from "../../../client/src/context/reasons";
import { fitted, fittedTitle, ROW_ROOM, shortLabel, widthOf } from "../../../client/src/context/short-label";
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
    ["Find…", "does a rule reach Claude?"],
    ["At launch", "~1.4k tokens"],
  ]);
});

test("a section shows its share of the file, and a lone one is left out", () => {
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };
  const section = (title: string, tokens: number) => ({ title, tokens, lines: 1, range, sections: [] });
  const [, , group] = atLaunch(
    file("two.md", 200, { sections: [section("Build", 150), section("Style", 50)] }),
    file("one.md", 200, { sections: [section("All", 200)] }),
  );
  expect(group.children.map(({ children }) => children.map(({ description }) => description))).toEqual([
    ["~150 · 75%", "~50 · 25%"],
    [],
  ]);
});

/** The rows that are in sight at first, indented by depth. */
const outline = (rows, depth = 0) =>
  rows.flatMap(({ label, children = [], startsOpen }) => [
    "  ".repeat(depth) + label,
    ...(startsOpen ? outline(children, depth + 1) : []),
  ]);

const absent = (label: string, reason: string) => ({ ...file(label, 10), reason, detail: "" });
const skill = (name: string, tokens: number, reason?) => ({
  kind: "skill",
  name,
  uri: name,
  when: "launch",
  tokens,
  reason,
});

test("the largest files stay in sight, and the smaller ones are folded with their marks", () => {
  const problems = { errors: 1, warnings: 0 };
  const rules = Array.from({ length: 8 }, (_, number) => file(`${number}.md`, 100 * (number + 1), { problems }));
  const [, , group] = atLaunch(file("CLAUDE.md", 50, { imports: [file("big.md", 5000)] }), ...rules);
  expect(outline(group.children)).toEqual(["CLAUDE.md", "  big.md", "7.md", "6.md", "5.md", "4.md", "4 smaller files"]);
  expect(group.children.at(-1)).toMatchObject({ description: "~1.0k", marks: { errors: 4 } });
});

test("what the file adds comes first, then the losses, and a skill for other paths is no loss", () => {
  const context = view({
    launch: [file("CLAUDE.md", 100)],
    forFile: [file("api/CLAUDE.md", 100)],
    notLoaded: [
      absent("web/CLAUDE.md", "other-folder"),
      absent("gone.md", "missing"),
      { ...absent("dead.md", "glob-mismatch"), matchesNoFile: true },
    ],
    listed: [skill("ship", 30), skill("long", 2, "budget"), skill("css", 0, "paths")],
  });
  expect(outline(groupsOf(context, { fileName: "a.ts", afterCompact: false })).slice(2)).toEqual([
    "For this file",
    "  api/CLAUDE.md",
    "Not loaded",
    "  Imported, but does not exist",
    "    gone.md",
    "  Its paths match no file at all",
    "    dead.md",
    "  Skill description is dropped",
    "    long",
    "At launch",
    "  CLAUDE.md",
    "  Skill descriptions",
    "Not for this file",
    "  For another folder",
    "    web/CLAUDE.md",
    "  Skills for other paths",
    "    css",
  ]);
});

test("however much a launch folder loses, its lost settings and first files are in sight", () => {
  const labels = [...Array.from({ length: 20 }, (_, number) => `${number}.md`), ".claude/settings.json"];
  const launchDifferences = labels.map((label) => ({ kind: "loss", label, detail: "" }));
  const [, , lost] = groupsOf(view({ launchDir: "file:///repo/web", launchDifferences }), { afterCompact: false });
  expect(outline([lost])).toEqual([
    "Lost by starting in web/",
    "  .claude/settings.json",
    "  0.md",
    "  1.md",
    "  2.md",
    "  17 more",
  ]);
});

test.each(["docs/数据库迁移和发布流程的详细说明文档.md", "docs/WORKFLOW_AND_MAINTENANCE_MANUAL.md"])(
  "the cost of %s keeps its room, although its letters are wide",
  (path) => {
    const { label, description } = fitted(path, ["~1.4k"], ["120 lines"]);
    expect(description).toBe("~1.4k");
    expect(label.length).toBeLessThan(20);
    expect(widthOf(label + description)).toBeLessThanOrEqual(ROW_ROOM);
  },
);

test("a title with a slash keeps its start", () => {
  expect(fittedTitle("Continuous integration/deployment notes", ["~100"]).label).toMatch(/^Continuous integration/);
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
  [".claude/rules/parallel-pr-coordination-x.md", "parallel-pr-coordination-x"],
  ["docs/a-name-that-is-longer-than-a-row.md", "a-name-that-is-longer-tha…"],
])("%s is shown as %s", (path, label) => {
  expect(shortLabel(path, 26)).toBe(label);
});

test("every reason that the server gives has its brief words", () => {
  expect([OBSTACLES, OTHER_OCCASIONS].flatMap(Object.keys).sort()).toEqual(NOT_LOADING_REASONS.toSorted());
});

test("token counts are shown as estimates", () => {
  expect([0, 999, 1400, 23_400].map(approximately)).toEqual(["~0", "~999", "~1.4k", "~23k"]);
});

test("a file's text makes no link and no icon", () => {
  expect(withoutLinks("[run](command:a) [b](https://example.com)")).not.toContain("](");
  expect(withoutIcons("echo $(pwd) $(git status)")).toBe("echo \\$(pwd) $(git status)");
});
