import { describe, expect, test } from "vitest";
import { CachedWorkspace } from "../../../server/src/workspace/cached-workspace";
import { MovedWorkspace } from "../../../server/src/workspace/moved-workspace";
import { OverlayWorkspace } from "../../../server/src/workspace/overlay-workspace";
import { textOf } from "../../../server/src/workspace/workspace";
import { at, parseFixture, ROOT, workspaceOf } from "../../support/fixture";

const workspaceWith = (files, options) => workspaceOf(parseFixture(files).tree, options);
const filesOf = async (workspace) => (await workspace.listProject(ROOT)).files.toSorted();

describe("an overlay", () => {
  const base = workspaceWith({ "a.md": "\ufeffold", "link.md": { link: "a.md" }, "b.md": "b" });

  test("gives a symlink and its target one text, and keeps the encoding", () => {
    const overlay = new OverlayWorkspace(base, new Map([[at("link.md"), "new"]]));
    expect(overlay.read(at("a.md"))).toEqual({ text: "new", encoding: "utf-8-bom" });
    expect(textOf(overlay, at("link.md"))).toBe("new");
  });

  test("makes the folders of a new file, and hides a deleted one", async () => {
    const changes = new Map().set(at("x/y/c.md"), "c").set(at("b.md"), null);
    const overlay = new OverlayWorkspace(base, changes);
    expect(["x/y", "x/y/c.md", "b.md"].map((path) => overlay.kindOf(at(path)))).toEqual(["folder", "file", undefined]);
    expect(overlay.list(ROOT)).toEqual([".git", "a.md", "link.md", "x"]);
    expect(await filesOf(overlay)).toEqual(["a.md", "link.md", "x/y/c.md"]);
  });
});

describe("after a move", () => {
  const base = workspaceWith({
    "docs/a.md": "a",
    "docs/up.md": { link: "../top.md" },
    "docs/near.md": { link: "a.md" },
    "docs/loop": { link: "loop" },
    "into.md": { link: "docs/a.md" },
    "top.md": "top",
  });
  const moved = (from, to) => new MovedWorkspace(base, at(from), at(to));

  test("a folder is at its new place alone", async () => {
    const view = moved("docs", "new/guide");
    expect([textOf(view, at("new/guide/a.md")), view.kindOf(at("docs"))]).toEqual(["a", undefined]);
    expect([view.list(ROOT), view.list(at("new"))]).toEqual([[".git", "into.md", "new", "top.md"], ["guide"]]);
    expect(await filesOf(view)).toContain("new/guide/a.md");
  });

  test("each symlink leads where its text then says", () => {
    const view = moved("docs", "new/guide");
    const links = ["new/guide/near.md", "new/guide/up.md", "new/guide/loop", "into.md"];
    expect(links.map((path) => view.realPath(at(path)))).toEqual([at("new/guide/a.md"), ...Array(3).fill(undefined)]);
    expect(textOf(moved("docs", "guide"), at("guide/up.md"))).toBe("top");
  });

  test("a symlink's target has stayed", () => {
    const view = moved("into.md", "other.md");
    expect(["docs/a.md", "other.md", "into.md"].map((path) => textOf(view, at(path)))).toEqual(["a", "a", undefined]);
  });

  test("a name can differ in letter case alone", () => {
    const view = new MovedWorkspace(
      workspaceWith({ "claude.md": "a" }, { os: "macos" }),
      at("claude.md"),
      at("CLAUDE.md"),
    );
    expect([view.realPath(at("CLAUDE.md")), view.list(ROOT)]).toEqual([at("CLAUDE.md"), [".git", "CLAUDE.md"]]);
  });
});

test("a cache knows what it depends on, however a watcher spells it", () => {
  const cached = new CachedWorkspace(workspaceWith({ "cafe\u0301.md": "a", "Rules/b.md": "" }, { os: "macos" }));
  cached.read(at("cafe\u0301.md"));
  cached.list(at("Rules"));
  expect(["CAF\u00c9.md", "rules/new.md", "c.md"].map((path) => cached.dependsOn(at(path)))).toEqual([
    true,
    true,
    false,
  ]);
});
