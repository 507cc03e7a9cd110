import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { textAt } from "../../../server/src/base/span";
import { contextOf, entriesOf } from "../../../server/src/loading/context";
import { FileIndex } from "../../../server/src/project/file-index";
import { notLoadedIn, loadStatusOf } from "../../../server/src/semantics/load-status/load-status";
import { LOADING_REASONS, NOT_LOADING_REASONS } from "../../../server/src/semantics/load-status/reasons";
import { Snapshot } from "../../../server/src/snapshot/snapshot";
import { textOf } from "../../../server/src/workspace/workspace";
import * as recorded from "../../conformance/predict";
import { randomTree } from "../../conformance/random-tree.mjs";
import { analyse, at, MEMORY } from "../../support/fixture";

const SETTINGS = ".claude/settings.json";
const RULE = ".claude/rules/api.md";
const scoped = (glob) => `---\npaths: "${glob}"\n---\nValidate input.\n`;
const mode = (instructionFiles) =>
  JSON.stringify({ pluginConfigs: { "agents-md@builtin": { options: { instructionFiles } } } });
const COMPACTED = { read: "web/a.ts", afterCompact: true };
const FIVE_RULES = Object.fromEntries([..."abcde"].map((name) => [`.claude/rules/${name}.md`, scoped("*.ts")]));

async function ask(files, path, { read, afterCompact, addDir, ...options } = {}) {
  const analysis = await analyse(files, { userFiles: true, ...options });
  const snapshot = analysis.snapshot.launched({ addDirs: addDir && [addDir] });
  const verdict = loadStatusOf(snapshot, at(path), read ? [at(read)] : [], { afterCompact });
  const { cause } = verdict;
  return { ...verdict, quoted: cause?.span && textAt(textOf(snapshot.workspace, cause.path), cause.span) };
}

const chain = Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `@${hop + 1}.md`]));

/** The reason, the files, the one to ask about, the circumstances, and what the detail must name. */
const CASES = [
  ["at-launch", { "CLAUDE.md": "A" }, "CLAUDE.md", {}, "at launch"],
  ["imported", { "CLAUDE.md": "@a.md", "a.md": "A" }, "a.md", {}, "`CLAUDE.md`"],
  ["glob-match", { [RULE]: scoped("lib/**, api/**") }, RULE, { read: "api/a.ts" }, "`api/**`"],
  ["in-folder", { "web/CLAUDE.md": "A" }, "web/CLAUDE.md", { read: "web/a.ts" }, "`web`"],
  ["on-demand", { [RULE]: scoped("api/**") }, RULE, {}, "`api/**`"],
  ["glob-mismatch", { [RULE]: scoped("api/**") }, RULE, { read: "web/a.ts" }, "`api/**`"],
  ["other-folder", { "web/CLAUDE.md": "A" }, "web/CLAUDE.md", { read: "api/a.ts" }, "`web`"],
  ["other-folder", { "web/CLAUDE.md": "A", "api/a.ts": "" }, "web/CLAUDE.md", { launchDir: "api" }, "`api`"],
  ["on-demand", { ".gitignore": "vendor/", "vendor/CLAUDE.md": "A" }, "vendor/CLAUDE.md", {}, "`vendor`"],
  ["file-outside-launch-folder", { [RULE]: scoped("*.ts") }, RULE, { read: "/other/a.ts" }, "`/other/a.ts`"],
  [
    "file-denied",
    { [RULE]: scoped("*.ts"), [SETTINGS]: '{"permissions":{"deny":["Read(a.ts)"]}}' },
    RULE,
    { read: "a.ts" },
    "`Read(a.ts)`",
  ],
  ["read-directly", { "web/CLAUDE.md": "A" }, "web/CLAUDE.md", { read: "web/CLAUDE.md" }, "itself"],
  ["compacted", { "web/AGENTS.md": "A" }, "web/AGENTS.md", COMPACTED, "no nested `AGENTS.md`"],
  ["compacted", { "web/CLAUDE.md": "Word\n".repeat(4001) }, "web/CLAUDE.md", COMPACTED, "20,000 bytes"],
  ["compacted", FIVE_RULES, ".claude/rules/a.md", COMPACTED, "may drop it"],
  ["disabled", { "CLAUDE.md": "A" }, "CLAUDE.md", { env: { CLAUDE_CODE_SAFE_MODE: "1" } }, "`CLAUDE_CODE_SAFE_MODE`"],
  [
    "disabled",
    { "~/.claude/CLAUDE.md": "A", "~/shop/a.ts": "" },
    "~/.claude/CLAUDE.md",
    { launchDir: "~/shop", env: { CLAUDE_CONFIG_DIR: "/work" } },
    "`CLAUDE_CONFIG_DIR`",
  ],
  ["importer-not-loaded", { "web/CLAUDE.md": "@a.md", "web/a.md": "A" }, "web/a.md", {}, "`web/CLAUDE.md`"],
  [
    "importer-not-loaded",
    { "CLAUDE.md": "A", "AGENTS.md": "@a.md", "a.md": "@b.md", "b.md": "B" },
    "b.md",
    {},
    "`a.md`",
  ],
  ["excluded", { "CLAUDE.md": "A", [SETTINGS]: '{"claudeMdExcludes":["**/*.md"]}' }, "CLAUDE.md", {}, SETTINGS],
  [
    "denied",
    { "CLAUDE.md": "A", [SETTINGS]: '{"permissions":{"deny":["Read(*.md)"]}}' },
    "CLAUDE.md",
    {},
    "`Read(*.md)`",
  ],
  ["needs-approval", { "CLAUDE.md": "@a.md", "a.md": "A", "web/a.ts": "" }, "a.md", { launchDir: "web" }, "`web`"],
  ["outside-launch-folder", { "web/CLAUDE.md": "@~/a.md", "~/a.md": "A" }, "~/a.md", { read: "web/a.ts" }, "approval"],
  ["too-deep", { "CLAUDE.md": "@1.md", ...chain }, "5.md", {}, "`4.md`"],
  ["unsupported-extension", { "CLAUDE.md": "@a.mdx", "a.mdx": "A" }, "a.mdx", {}, "`.mdx`"],
  ["missing", { "CLAUDE.md": "@a.md" }, "a.md", {}, "`CLAUDE.md`"],
  ["missing", { "CLAUDE.md": { link: "gone.md" } }, "CLAUDE.md", {}, "`gone.md`"],
  ["not-a-file", { "CLAUDE.md": "@docs/", "docs/a.md": "A" }, "docs", {}, "folder"],
  ["empty", { "CLAUDE.md": "<!-- later -->\n" }, "CLAUDE.md", {}, "no text"],
  ["too-large", { "CLAUDE.md": { repeat: "a", times: 5_000_000 } }, "CLAUDE.md", {}, "4 MiB"],
  ["wrong-name", { "claude.md": "A" }, "claude.md", {}, "name"],
  ["wrong-name", { ".claude/rules/a.mdc": "A" }, ".claude/rules/a.mdc", {}, "name"],
  ["shadowed", { "AGENTS.md": "A", "CLAUDE.local.md": "B" }, "AGENTS.md", {}, "`CLAUDE.local.md`"],
  [
    "shadowed",
    { "AGENTS.md": "A", ".claude/rules/CLAUDE.md": "B" },
    "AGENTS.md",
    {},
    "The rule `.claude/rules/CLAUDE.md`",
  ],
  [
    "shadowed",
    { "web/AGENTS.md": "A", "web/CLAUDE.md": "B" },
    "web/AGENTS.md",
    { read: "web/a.ts" },
    "`web/CLAUDE.md`",
  ],
  ["identical", { "AGENTS.md": "A", "web/AGENTS.md": "A" }, "web/AGENTS.md", { read: "web/a.ts" }, "`AGENTS.md`"],
  ["mode", { "AGENTS.md": "A", "~/.claude/settings.json": mode("claude-md") }, "AGENTS.md", {}, "`claude-md`"],
  ["mode", { "CLAUDE.md": "A", "~/.claude/settings.json": mode("managed-only") }, "CLAUDE.md", {}, "`managed-only`"],
  ["disabled", { "CLAUDE.md": "A" }, "CLAUDE.md", { env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" } }, "environment"],
  [
    "disabled",
    { [`${MEMORY}/MEMORY.md`]: "A", [SETTINGS]: '{"autoMemoryEnabled":false}' },
    `${MEMORY}/MEMORY.md`,
    {},
    SETTINGS,
  ],
  ["added-folder", { "/more/CLAUDE.md": "A" }, "/more/CLAUDE.md", { addDir: "/more" }, "--add-dir"],
  ["worktree", { ".claude/worktrees/w/CLAUDE.md": "A" }, ".claude/worktrees/w/CLAUDE.md", {}, "worktree"],
  ["memory-topic", { [`${MEMORY}/build.md`]: "A" }, `${MEMORY}/build.md`, {}, "topic"],
  ["user-files-off", { "~/.claude/CLAUDE.md": "A" }, "~/.claude/CLAUDE.md", { userFiles: false }, "left out"],
  ["not-memory", { "README.md": "A" }, "README.md", {}, "no memory file imports it"],
];

describe("verdictOf", () => {
  test.each(CASES)("%s", async (reason, files, path, options, named) => {
    const verdict = await ask(files, path, options);
    expect(verdict).toMatchObject({ reason, loads: LOADING_REASONS.includes(reason) });
    expect(verdict.detail).toContain(named);
    expect(verdict.remedy === undefined).toBe(verdict.loads || reason === "read-directly");
  });

  test("the cause is the very pattern or import", async () => {
    const excludes = { "CLAUDE.md": "A", [SETTINGS]: '{ "claudeMdExcludes": ["**/x.md", "**/C*.md"] }' };
    expect((await ask(excludes, "CLAUDE.md")).quoted).toBe('"**/C*.md"');
    expect((await ask({ "CLAUDE.md": "See @a.md." }, "a.md")).quoted).toBe("@a.md");
  });

  test("a link and its target are one file", async () => {
    expect(await ask({ "AGENTS.md": "A", "CLAUDE.md": { link: "AGENTS.md" } }, "AGENTS.md")).toMatchObject({
      loads: true,
    });
  });

  test("the manual explains every reason", () => {
    const manual = fs.readFileSync("docs/loading.md", "utf8");
    expect([...LOADING_REASONS, ...NOT_LOADING_REASONS].filter((id) => !manual.includes(`\`${id}\``))).toEqual([]);
  });
});

describe("notLoadedIn", () => {
  test("lists files, and no npm scopes, decorators or handles", async () => {
    const { snapshot } = await analyse({
      "CLAUDE.md": "Use @types/node and @Injectable from @acme/next.js or @/lib/a and ask @docs about @docs/gone.md",
      "docs/claude.md": "A page about Claude.",
      ".claude/rule/style.md": "A",
      [RULE]: scoped("api/**"),
    });
    const rows = notLoadedIn(snapshot, contextOf(snapshot.loader, [at("a.ts")]));
    expect(rows.map(({ path, reason }) => `${snapshot.label(path)} ${reason}`)).toEqual([
      ".claude/rule/style.md wrong-name",
      ".claude/rules/api.md glob-mismatch",
      "docs/gone.md missing",
    ]);
  });

  test("on random trees, every memory file either loads or has a reason of its own", async () => {
    for (let seed = 1; seed <= 300; seed++) {
      const tree = randomTree(seed);
      const { workspace, launch } = recorded.loaderOf(tree);
      const root = recorded.at("repo");
      const snapshot = new Snapshot(workspace, root, new FileIndex(await workspace.listProject(root)), {}, launch);
      const context = contextOf(snapshot.loader, tree.read.map(recorded.at));
      const rows = notLoadedIn(snapshot, context);
      const accounted = [...entriesOf(context).map(({ realPath }) => realPath), ...rows.map(({ path }) => path)];
      expect(accounted, tree.name).toEqual(expect.arrayContaining([...snapshot.inventory().files.keys()]));
      expect(
        rows.filter(({ reason }) => reason === "not-memory"),
        tree.name,
      ).toEqual([]);
    }
  });
});

test("approval would load a plain rule that is linked from outside, but not a scoped one", async () => {
  const reasonFor = async (text) => (await ask({ "/team/a.md": text, [RULE]: { link: "/team/a.md" } }, RULE)).reason;
  expect(await reasonFor("Validate input.\n")).toBe("needs-approval");
  expect(await reasonFor(scoped("src/**"))).toBe("outside-launch-folder");
});

test("a verdict names what is wrong with a rule's scope", async () => {
  const about = (text) => ask({ [RULE]: text, "src/a.ts": "" }, RULE, { read: "src/a.ts" });
  expect((await about(scoped("./src/**"))).remedy).toContain("Write `src/**`");
  expect((await about("---\npaths:\n  - **/*.py\n---\nText.\n")).detail).toContain("frontmatter is broken");
  expect((await about("---\nglobs: lib/**\n---\nText.\n")).detail).toContain("`globs` does not");
});
