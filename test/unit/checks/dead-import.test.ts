import { expect, test } from "vitest";
import { isSafe } from "../../../server/src/checks/check";
import { deadImport } from "../../../server/src/checks/dead-import";
import { ignoredImport } from "../../../server/src/checks/ignored-import";
import { harnessFor } from "../../support/check-harness";
import { emptyFiles, loadedAtLaunch } from "../../support/loaded";

const { expectFindings, expectFix, findings } = harnessFor(deadImport, ignoredImport);
const project = {
  ...emptyFiles("src/cart.ts", "lib/money.ts", "README.md", "LICENSE"),
  "docs/style.md": "Use tabs.\n",
  "package.json": '{ "dependencies": { "@acme/ui": "1" } }',
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@lib/*": ["lib/*"] } } }',
};
const checksOn = async (text, more = {}, options = {}) =>
  (await findings({ ...project, ...more, "CLAUDE.md": `${text}\n` }, options)).map(({ check }) => check);

test("an import starts from its own file's folder, and the range is right after wide text", () =>
  expectFindings(`
    //- docs/style.md
    //- my app (v2)/[id]/CLAUDE.md
    See @docs/style.md, then go.
    //  ^^^^^^^^^^^^^^ dead-import
    - 🚀\t规则 @gone.md。
    //      ^^^^^^^^ dead-import
  `));

test.each([
  "@docs/gone.md",
  "- **@docs/gone.md**: notes",
  "Read @gone.md#setup first.",
  "Read @./notes first.",
  "See @src/gone.ts for the pattern.",
  "See @settings.yaml, then go.",
  "See @scripts/deploy.sh now",
  "See @README for an overview.",
  "See @docs/style for more.",
  "@/docs/style.md",
  "@../docs/style.md",
  "@import docs/gone.md",
  "@.editorconfig",
  "@gone.md Follow @../../repo/docs/style.md",
  "@gone.md and ../../docs/style.md",
  "@docs/architecture",
  "| a | @docs/gone.md |",
])("reports %s", async (text) => expect(await checksOn(text)).toEqual(["dead-import"]));

test.each([
  "Use @types/node, @vue/test-utils and @scope/chart.js here.",
  "Import @other/ui/dist/theme.css and @other/config/base.json once.",
  "Read @acme/ui/README.md online.",
  "Import from @lib/gone.ts, @/components/Button.tsx or @~/store.",
  "Use @mock.patch, @router.patch, @app.get('/x'), @pytest.mark.slow and @Injectable().",
  "Ask @anna, @anna.lee, @org/reviewers or anna@corp.org. Mail from @corp.org is ours.",
  "Tag it @license, @deprecated or @ts-ignore. Pin it @1.2.3 or @v4.",
  "Write @path/to/file.md, @docs/<name>.md or @specs/{id}.md instead.",
  "- Run `cat @docs/gone.md now` or **@docs/style.md**",
  "`@docs/gone.md` <!-- @docs/gone.md -->\n\n```\n@docs/gone.md\n```",
  "@~/notes/mine.md and @../sibling/notes.md",
  '@import "theme.css";',
])("keeps quiet on %s", async (text) => expect(await checksOn(text)).toEqual([]));

test("keeps quiet on what is ignored, generated or not checked out", async () => {
  expect(await checksOn("@build/api.md", { ".gitignore": "build/\n" })).toEqual([]);
  expect(await checksOn("@conf/user.yaml", { "conf/user.yaml.tmpl": "" })).toEqual([]);
  expect(await checksOn("@kit/rules.md", { ".gitmodules": '[submodule "kit"]\n\tpath = kit\n' })).toEqual([]);
  expect(await checksOn("@sparse/notes.md", {}, { tracked: ["sparse/notes.md"] })).toEqual([]);
});

test("the home folder counts only with the user's files", async () => {
  expect(await checksOn("@~/gone.md", {}, { userFiles: true })).toEqual(["dead-import"]);
  expect(await checksOn("(@~/notes.md)", { "~/notes.md": "Mine.\n" })).toEqual([]);
});

test.each(["linux", "macos", "windows"])("letter case and Unicode form are fixed on %s", async (os) => {
  for (const [written, file] of [
    ["Docs/Style.md", "docs/style.md"],
    ["docs/ação.md".normalize("NFD"), "docs/ação.md"],
  ]) {
    const files = { "CLAUDE.md": `Read @${written}.\n`, [file]: "Text.\n" };
    const [{ message, fixes }] = await findings(files, { os });
    expect([message.includes("fails on Linux"), isSafe(fixes[0])]).toEqual([true, true]);
    expect(loadedAtLaunch(await expectFix(files, "Change", { "CLAUDE.md": `Read @${file}.\n` }, { os }))).toContain(
      file,
    );
  }
});

test("the fixes point at the one file, create it, or quote the text, and none runs unasked", async () => {
  const files = { ".claude/CLAUDE.md": "@old/my\\ style.md\r\n", "docs/my style.md": "Use tabs.\n" };
  const pointed = await expectFix(files, "Change", { ".claude/CLAUDE.md": "@../docs/my\\ style.md\r\n" });
  expect(loadedAtLaunch(pointed)).toContain("docs/my style.md");
  const created = await expectFix(files, "Create", { ".claude/old/my style.md": "# my style\n" });
  expect(loadedAtLaunch(created)).toContain(".claude/old/my style.md");
  await expectFix(files, "backticks", { ".claude/CLAUDE.md": "`@old/my\\ style.md`\r\n" });
  expect((await findings(files))[0].fixes.filter(({ warrant }) => warrant)).toEqual([]);
});

test("of two files with the name, neither is guessed", async () => {
  const [{ message }] = await findings({ "CLAUDE.md": "@style.md\n", ...emptyFiles("a/style.md", "b/style.md") });
  expect(message).not.toContain("Did you mean");
});

test("a link that leads nowhere is named, and is not offered as its own replacement", async () => {
  const found = await findings({ "CLAUDE.md": "@docs/a.md\n", "docs/a.md": { link: "gone.md" } });
  expect(found).toMatchObject([
    {
      message: expect.stringContaining("a link to `gone.md`"),
      fixes: [{ title: expect.stringContaining("backticks") }],
    },
  ]);
});

test("a URL is no file", async () => expect(await checksOn("See @https://shop.io/guide.md")).toEqual([]));

test("an Android resource is no import", () =>
  expectFindings(`
    //- CLAUDE.md
    The badge is drawn by @drawable/badge.xml on @layout/cart_row.xml
  `));

test("a mistyped name is offered its correction first, which only a person can choose", async () => {
  const [{ message, fixes }] = await findings({ "CLAUDE.md": "@docs/nots.md\n", "docs/notes.md": "A.\n" });
  expect(message).toContain("Did you mean `@docs/notes.md`?");
  expect(fixes.slice(0, 2)).toMatchObject([
    { title: "Change to @docs/notes.md", warrant: undefined },
    { title: "Create docs/nots.md" },
  ]);
});

test.each([
  ["docs/api.md", "docs/app.md"],
  ["docs/step-3.md", "docs/step-2.md"],
  ["docs/testing.md", "docs/tooling.md"],
  ["docs/notes.md", "docs/notes.ts"],
])("%s is not taken for a slip of %s", async (imported, sibling) => {
  const [{ fixes }] = await findings({ "CLAUDE.md": `@${imported}\n`, [sibling]: "A.\n" });
  expect(fixes[0].title).toBe(`Create ${imported}`);
});
