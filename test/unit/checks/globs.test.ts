import { expect, test } from "vitest";
import { isSafe } from "../../../server/src/checks/check";
import { deadGlob } from "../../../server/src/checks/dead-glob";
import { misreadGlob } from "../../../server/src/checks/misread-glob";
import { harnessFor } from "../../support/check-harness";
import { analyse, applied } from "../../support/fixture";
import { emptyFiles, loadedFor, ruleWith } from "../../support/loaded";

const { expectFindings, expectFix, findings } = harnessFor(deadGlob, misreadGlob);
const RULE = ".claude/rules/r.md";
const FILES = [
  "main.ts",
  "src/a.ts",
  "src/b.tsx",
  "src/a.test.ts",
  "src/vendor/zip.ts",
  "src/api/run",
  "app/[id]/page.tsx",
  "app/(shop)/page.tsx",
  "v1/a.go",
  "#notes/a.txt",
];
const project = (...globs) => ({ ...emptyFiles(...FILES), [RULE]: ruleWith(...globs) });
const summary = async (files, options) =>
  (await findings(files, options)).map(({ check, severity }) => `${check} ${severity}`);

async function afterFirstFix(files) {
  const analysis = await analyse(files, { checks: [deadGlob, misreadGlob] });
  const [{ check, fixes }, ...others] = analysis.diagnostics();
  expect([check, others]).toEqual(["misread-glob", []]);
  const fixed = applied(analysis, analysis.planFix(fixes[0]));
  expect(fixed.diagnostics()).toEqual([]);
  return { safe: isSafe(fixes[0]), loadsFor: FILES.filter((file) => loadedFor(fixed, file).length > 0) };
}

test("the range is the glob, also between commas", () =>
  expectFindings(`
    //- src/a.ts
    //- .claude/rules/r.md
    ---
    paths: src/**, 旧的/**, ./src/*.ts
    //             ^^^^^ dead-glob
    //                    ^^^^^^^^^^ misread-glob
    ---
    Text.
  `));

test.each([
  [["**/*.rb", "**/*.erb"], ["dead-glob warning"]],
  [["src/**", "lib/**"], ["dead-glob warning"]],
  [["src/**", "Dockerfile"], ["dead-glob warning"]],
  [["src/a.ts/**/*.css"], ["dead-glob warning"]],
  [["src/**/*.ts", "src/**/*.mts"], []],
  [["main.ts", "main.js"], []],
  [["{src,lib}/**"], ["dead-glob hint"]],
  [
    ["src/**/*.{ts,mts}", "SRC/A.TS", "*.go", "/main.ts", "vendor/", "app/(shop)/**", "app/\\[id\\]/**", "src/[ab].ts"],
    [],
  ],
  [["src/**/*.ts", "!**/*.test.ts", "!**/*.spec.ts"], []],
  [["../other/**"], ["misread-glob warning"]],
  [["src/!(a).ts"], ["misread-glob warning"]],
  [["src/[!a].ts"], ["misread-glob warning"]],
  [["!src/**"], ["misread-glob warning"]],
  [["src/**", "!src/generated/**"], ["misread-glob warning"]],
  [[`src/${"{a,b}".repeat(11)}`], ["misread-glob warning"]],
])("%j gives %j", async (globs, expected) => expect(await summary(project(...globs))).toEqual(expected));

test.each([
  ["an ignored folder", "dist/**/*.js", { ".gitignore": "dist/\n" }],
  ["ignored files", "**/*.log", { ".gitignore": "*.log\n" }],
  ["a submodule", "kit/src/**", { ".gitmodules": "path = kit\n" }],
  ["what a submodule may hold", "**/*.c", { ".gitmodules": "path = kit\n" }],
  ["a linked folder", "linked/*.ts", { linked: { link: "src" } }],
  ["a linked folder behind a wildcard", "packs/*/vendor/*.ts", { "packs/core": { link: "../src" } }],
])("keeps quiet on %s", async (_, glob, files) => expect(await summary({ ...project(glob), ...files })).toEqual([]));

test("a linked folder does not excuse a wildcard that matches nothing in it", async () => {
  const findings = await summary({ ...project("packs/**/*.rs"), "packs/core": { link: "../src" } });
  expect(findings).toEqual([expect.stringContaining("dead-glob")]);
});

test("rules for other projects can be misread, but are never dead", async () => {
  const files = {
    "~/.claude/rules/r.md": ruleWith("**/*.rb", "./lib/**"),
    "templates/web/.claude/rules/r.md": ruleWith("*.rb"),
  };
  expect(await summary(files, { userFiles: true })).toEqual(["misread-glob warning"]);
});

test("a glob follows its folder, and a nested rule's glob loses the way from the root", async () => {
  const moved = await expectFix(project("lib/vendor/*.ts"), "Change", { [RULE]: ruleWith("src/vendor/*.ts") });
  expect(loadedFor(moved, "src/vendor/zip.ts")).toEqual([RULE]);
  const nested = { ...emptyFiles("web/src/a.ts", "api/src/a.ts"), [`web/${RULE}`]: ruleWith("web/src/**") };
  await expectFix(nested, "Change", { [`web/${RULE}`]: ruleWith("src/**") });
});

test.each([
  ["\n  - src/**\n  - gone/** # old", "\n  - src/**"],
  [' ["gone/**", "src/**"]', ' ["src/**"]'],
  [" [src/**, gone/**]", " [src/**]"],
  [" gone/**, src/**", ' "src/**"'],
])("removes a dead glob from %j", (before, after) => {
  const rule = (value) => ({ [RULE]: `---\npaths:${value}\n---\nText.\n` });
  return expectFix({ ...project(), ...rule(before) }, "Remove", rule(after));
});

test("the last glob is not offered for removal, since the rule would load always", async () =>
  expect((await findings(project("gone/**")))[0].fixes).toEqual([]));

test.each([
  [["./src/*.tsx"], true, ["src/b.tsx"]],
  [["./*.ts"], true, ["main.ts"]],
  [[".\\src\\vendor\\*.ts"], true, ["src/vendor/zip.ts"]],
  [["../../v1/**"], false, ["v1/a.go"]],
  [["/repo/v1/**"], false, ["v1/a.go"]],
  [["C:\\Users\\me\\shop\\v1\\**"], false, ["v1/a.go"]],
  [["src/[ab].@(ts|tsx)"], false, ["src/a.ts", "src/b.tsx"]],
  [["src/[ab].ts?(x)"], false, ["src/a.ts", "src/b.tsx"]],
  [["app/[id]/**"], false, ["app/[id]/page.tsx"]],
  [["**/v{1..3}/*.go"], false, ["v1/a.go"]],
  [["#notes/**"], false, ["#notes/a.txt"]],
  [["src/**", "!src/vendor/**"], false, ["src/a.ts", "src/b.tsx", "src/a.test.ts", "src/api/run"]],
  [["src/**", "!**/*.test.ts"], false, ["src/a.ts", "src/b.tsx", "src/vendor/zip.ts", "src/api/run"]],
  [["**/*.ts", "!src/vendor/**"], false, ["main.ts", "src/a.ts", "src/a.test.ts"]],
  [["!**/*.test.ts", "src/*.ts"], false, ["src/a.ts"]],
])("rewrites %j", async (globs, safe, loadsFor) =>
  expect(await afterFirstFix(project(...globs))).toEqual({ safe, loadsFor }),
);

test("a bare negation gets its quotes", async () => {
  const files = { ...project(), [RULE]: "---\npaths:\n  - src/*.ts\n  - !src/a.test.ts\n---\nText.\n" };
  expect(await afterFirstFix(files)).toEqual({ safe: true, loadsFor: ["src/a.ts"] });
});

test("a regular expression is not taken for a path with backslashes", async () => {
  const found = await findings({ ...project(), [RULE]: "---\npaths: '^src/.*\\.ts$'\n---\nText.\n" });
  expect(found).toMatchObject([{ message: expect.stringContaining("regular expressions"), fixes: [] }]);
});

test("a stock of rules for other languages is no fault, and one or two such rules are", async () => {
  const rulesFor = (...extensions) =>
    Object.fromEntries(extensions.map((name) => [`.claude/rules/${name}.md`, ruleWith(`**/*.${name}`)]));
  expect(await findings({ "main.ts": "", ...rulesFor("py", "rs") })).toHaveLength(2);
  const moved = { [RULE]: ruleWith("api/**/*.ts") };
  expect(await findings({ "main.ts": "", ...rulesFor("py", "rs", "go"), ...moved })).toHaveLength(1);
  const history = [{ "main.py": "" }];
  expect(await findings({ "main.ts": "", ...rulesFor("py", "rs", "go") }, { history })).toHaveLength(1);
});

test("a third party's file gets only errors and hidden characters, unless it loads at launch", async () => {
  const long = { "vendor/zip/CLAUDE.md": `@gone.md\n\n${"- Keep each archive small.\n".repeat(250)}` };
  const checksOf = async (files) => (await analyse(files)).diagnostics().map(({ check }) => check);
  expect(await checksOf(long)).toEqual(["dead-import"]);
  expect(await checksOf({ "vendor/zip/CLAUDE.md": "Keep \u202eeach archive small.\n" })).toEqual(["hidden-characters"]);
  expect(await checksOf({ ...long, "CLAUDE.md": "@vendor/zip/CLAUDE.md\n" })).toContain("line-budget");
});
