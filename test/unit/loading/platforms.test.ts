import { describe, expect, test } from "vitest";
import { contextOf, entriesOf } from "../../../server/src/loading/context";
import { Loader } from "../../../server/src/loading/loader";
import { promptOf } from "../../../server/src/semantics/prompt";
import { MemoryWorkspace } from "../../support/memory-workspace";

function contextOn(platform, launchDir, tree, read = []) {
  const workspace = new MemoryWorkspace({ env: {}, ...platform }, { [`${launchDir}/.git`]: { folder: true }, ...tree });
  return { workspace, ...contextOf(new Loader(workspace, { launchDir }), read) };
}

const pathsOn = (...args) => entriesOf(contextOn(...args)).map(({ path }) => path);
const named = (paths) => Object.fromEntries(paths.map((path) => [path, `Text of ${path}`]));

describe("Windows", () => {
  const windows = { os: "windows", home: "C:/Users/me" };
  const settings = (values) => ({ "D:/app/.claude/settings.json": JSON.stringify(values) });

  test("managed, user and project files and auto memory, on two drives", () => {
    const paths = [
      "C:/Program Files/ClaudeCode/CLAUDE.md",
      "C:/Users/me/.claude/CLAUDE.md",
      "D:/CLAUDE.md",
      "D:/app/CLAUDE.md",
      "C:/Users/me/.claude/projects/D--app/memory/MEMORY.md",
    ];
    expect(pathsOn(windows, "D:/app", named([...paths, "C:/CLAUDE.md"]))).toEqual(paths);
  });

  test("a share is a root", () => {
    const paths = ["//server/share/CLAUDE.md", "//server/share/app/CLAUDE.md"];
    expect(pathsOn(windows, "//server/share/app", named(paths))).toEqual(paths);
  });

  test("folders in variables and settings have backslashes", () => {
    const paths = ["E:/config/CLAUDE.md", "E:/notes/MEMORY.md"];
    const tree = { ...named(paths), ...settings({ autoMemoryDirectory: "e:\\notes" }) };
    expect(pathsOn({ ...windows, env: { CLAUDE_CONFIG_DIR: "e:\\config" } }, "D:/app", tree)).toEqual(paths);
  });

  test.each(["D:/app", "D:\\app"])("an approval under %s lets an import cross drives", (key) => {
    const state = JSON.stringify({ projects: { [key]: { hasClaudeMdExternalIncludesApproved: true } } });
    const tree = { "D:/app/CLAUDE.md": "@C:/shared/a.md", "C:/shared/a.md": "A" };
    expect(pathsOn(windows, "D:/app", tree)).toEqual(["D:/app/CLAUDE.md"]);
    expect(pathsOn(windows, "D:/app", { ...tree, "C:/Users/me/.claude.json": state })).toContain("C:/shared/a.md");
  });

  test.each([
    { claudeMdExcludes: ["D:\\app\\CLAUDE.md"] },
    { claudeMdExcludes: ["**/app/CLAUDE.md"] },
    { permissions: { deny: ["Read(//d/app/CLAUDE.md)"] } },
  ])("%j keeps a file out", (values) => {
    const tree = { ...named(["D:/app/CLAUDE.md", "D:/app/CLAUDE.local.md"]), ...settings(values) };
    expect(pathsOn(windows, "D:/app", tree)).toEqual(["D:/app/CLAUDE.local.md"]);
  });

  test("headings have backslashes", () => {
    const context = contextOn(windows, "D:/app", named(["D:/app/CLAUDE.md"]));
    const { text, parts } = promptOf([{ entries: context.launch, descriptions: [] }], context.workspace);
    expect(parts.map(({ name }) => text.slice(name.start, name.end))).toEqual(["D:\\app\\CLAUDE.md"]);
  });
});

describe("macOS", () => {
  const macos = { os: "macos", home: "/Users/me" };

  test("managed files, and auto memory under a name in decomposed form", () => {
    const paths = [
      "/Library/Application Support/ClaudeCode/CLAUDE.md",
      "/Users/me/.claude/projects/-work-caf-/memory/MEMORY.md",
    ];
    expect(pathsOn(macos, "/work/cafe\u0301", named(paths))).toEqual(paths);
  });

  test("letter case matters on Linux alone, and a file loads once however it is spelled", () => {
    const tree = { "/app/claude.md": "@Docs/A.md @docs/a.md", "/app/docs/a.md": "A", "/app/web/Claude.md": "B" };
    const loaded = (platform) => entriesOf(contextOn(platform, "/app", tree, ["/APP/web/a.ts"]));
    expect(loaded(macos).map(({ realPath }) => realPath)).toEqual(Object.keys(tree));
    expect(loaded({ os: "linux", home: "/home/me" })).toEqual([]);
  });

  test("a launch folder that is named through a link", () => {
    const tree = { "/tmp": { link: "private/tmp" }, "/private/tmp/app/web/CLAUDE.md": "A" };
    const loader = new Loader(new MemoryWorkspace({ ...macos, env: {} }, tree), { launchDir: "/tmp/app" });
    expect(loader.onDemand("/tmp/app/web/a.ts").entries).toMatchObject([{ path: "/private/tmp/app/web/CLAUDE.md" }]);
  });
});

test("the auto memory of a long path is found by the start of its name", () => {
  const launchDir = `/${"a".repeat(250)}`;
  const index = `/home/me/.claude/projects/-${"a".repeat(199)}-1x2y3z/memory/MEMORY.md`;
  expect(pathsOn({ os: "linux", home: "/home/me" }, launchDir, named([index]))).toEqual([index]);
});
