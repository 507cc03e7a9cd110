import { expect, test } from "vitest";
import { shadowedAgentsMd } from "../../../server/src/checks/shadowed-agents-md";
import { unignoredLocalFile } from "../../../server/src/checks/unignored-local-file";
import { unloadedFile } from "../../../server/src/checks/unloaded-file";
import { notLoadedIn } from "../../../server/src/semantics/load-status/load-status";
import { harnessFor } from "../../support/check-harness";
import { analyse, at } from "../../support/fixture";
import { emptyFiles, loadedAtLaunch } from "../../support/loaded";

const { expectFindings, expectFix, findings } = harnessFor(unloadedFile, shadowedAgentsMd);
const local = harnessFor(unignoredLocalFile);
const TEXT = "Use cents.\nRound once.\n";
const places = async (files, options) =>
  (await findings(files, options)).map(({ severity, path }) => `${severity} ${path.slice("/repo/".length)}`);

test.each([
  ["claude.md", "CLAUDE.md"],
  [".claude/Claude.MD", ".claude/CLAUDE.md"],
  ["agents.md", "AGENTS.md"],
  ["CLAUDE.md.txt", "CLAUDE.md"],
  ["CLAUDE.md.local", "CLAUDE.local.md"],
  [".Claude/CLAUDE.md", ".claude/CLAUDE.md"],
  [".claude/CLAUDE.local.md", "CLAUDE.local.md"],
  [".claude/rules/ui/forms.mdc", ".claude/rules/ui/forms.md"],
  [".claude/rules/forms.txt", ".claude/rules/forms.md"],
  [".claude/rule/forms.md", ".claude/rules/forms.md"],
  [".claude/Rules/forms.md", ".claude/rules/forms.md"],
])("%s loads once it is renamed to %s", async (path, right) => {
  expect(await places({ [path]: TEXT }, { os: "macos" })).toEqual([`warning ${path}`]);
  expect(loadedAtLaunch(await expectFix({ [path]: TEXT }, "Rename", { [right]: TEXT }))).toEqual([right]);
});

test("a claude.md counts in a package, but not among pages or prompts", () =>
  expectFindings(`
    //- packages/web/package.json
    //- packages/web/claude.md
    //! unloaded-file
    //- docs/claude.md
    //- docs/agents.md
    //- .claude/agents/claude.md
    //- src/providers/claude.ts
    //- src/providers/claude.md
  `));

test.each([
  ["an imported file", { "CLAUDE.md": "@.claude/rule/a.md\n", ".claude/rule/a.md": TEXT }],
  ["a linked file", { "CLAUDE.md": { link: "claude.md" }, "claude.md": TEXT }],
  ["a generated twin", { ".claude/rules/a.md": TEXT, ".claude/rules/a.mdc": TEXT }],
  [
    "data among rules",
    { ".claude/rules/a.md": "See words.txt\n", ...emptyFiles(".claude/rules/words.txt", ".claude/rules/run.sh") },
  ],
  ["a link out of the project", { ".claude/rules/a.md": { link: "/home/other/a.md" } }],
  ["a link into a submodule", { ".claude/rules": { link: "../kit/rules" }, ".gitmodules": "path = kit\n" }],
])("keeps quiet on %s", async (_, files) => expect(await places(files)).toEqual([]));

test.each([
  ["CLAUDE.md", { link: "gone.md" }],
  [".claude/rules", { link: "../gone" }],
  [".claude/rules/team", { link: "../../gone" }],
  [".claude/rules", "../ai"],
  ["CLAUDE.md", "x".repeat(4 * 1024 * 1024 + 1)],
  ["CLAUDE.md", Buffer.from("\ufeffAção", "utf16le")],
])("reports case %#, at %s", async (path, node) =>
  expect(await places({ [path]: node, "ai/a.md": TEXT })).toEqual([`warning ${path}`]),
);

test("UTF-16 is converted, in either byte order", async () => {
  const little = () => Buffer.from(`\ufeff${TEXT}`, "utf16le");
  for (const bytes of [little(), little().swap16()])
    await expectFix({ "CLAUDE.md": bytes }, "Convert", { "CLAUDE.md": TEXT });
});

test("UTF-16 keeps its accents and Chinese, with or without a byte order mark", async () => {
  const text = "Use preços, 价格 and 💶.\n";
  for (const bytes of [Buffer.from(`\ufeff${text}`, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    const fixed = await expectFix({ "CLAUDE.md": bytes }, "Convert", { "CLAUDE.md": text });
    expect(fixed.diagnostics()).toEqual([]);
  }
});

test("UTF-16 that ends in half a character is not converted", async () => {
  const bytes = Buffer.from(`\ufeff${TEXT}`, "utf16le").subarray(0, -1);
  expect(await findings({ "CLAUDE.md": bytes })).toMatchObject([{ fixes: [] }]);
});

const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

test.each([
  ["GBK", "# ", [0xb9, 0xe6, 0xd4, 0xf2]],
  ["Latin-1", "Use cents.\r\nPre", [0xe7, 0x6f, 0xe3]],
  ["one stray byte after sound text", "价格 💶 ", [0x96]],
  ["a replacement character of the author's own", "Never print \ufffd. ", [0xff]],
  ["a character that is cut short", "Use ", [0xef, 0xbf]],
])("a file that is not UTF-8 is reported at its first invalid byte: %s", async (_, sound, invalid) => {
  for (const mark of ["", "\ufeff"]) {
    expect(await findings({ "CLAUDE.md": bytesOf(mark, sound, invalid) })).toMatchObject([
      {
        span: { start: sound.length, end: sound.length + 1 },
        message: expect.stringMatching(/^Claude gets garbage.*save it as UTF-8/),
        fixes: [],
      },
    ]);
  }
});

test("UTF-32 is not taken for UTF-16, whose conversion would spoil it", async () =>
  expect(await findings({ "CLAUDE.md": bytesOf([0xff, 0xfe, 0, 0], "A\0\0\0") })).toMatchObject([{ fixes: [] }]));

test("the finding stays while an editor shows the file in its own encoding", async () => {
  const saved = await analyse({ "CLAUDE.md": bytesOf("Pre", [0xe7], "o\n") }, { checks: [unloadedFile] });
  expect(saved.with(new Map([[at("CLAUDE.md"), "Preço\n"]])).diagnostics()).toMatchObject([
    { message: expect.stringMatching(/^Claude gets garbage/) },
  ]);
});

test("a replacement character in valid UTF-8 is no finding", async () =>
  expect(await findings({ "CLAUDE.md": "Never print \ufffd.\n" })).toEqual([]));

test("invalid bytes that Claude is not sent are not said to reach it", async () =>
  expect(await findings({ "CLAUDE.md": bytesOf("<!-- Jos", [0xe9], " -->\n\n", TEXT) })).toMatchObject([
    { message: expect.stringContaining("which Claude does not get") },
  ]));

test("imports of any type must be UTF-8 too, and are reported once", async () => {
  const files = {
    "CLAUDE.md": "@a.md @b.txt @c.txt @d.png\n",
    "web/CLAUDE.md": "@../b.txt\n",
    ...Object.fromEntries(["a.md", "b.txt", "d.png", "e.txt"].map((name) => [name, bytesOf("Pre", [0xe7], "o")])),
    "c.txt": Buffer.from(`\ufeff${TEXT}`, "utf16le"),
  };
  expect(await places(files)).toEqual(["warning a.md", "warning b.txt", "warning c.txt"]);
});

test("a rule that is linked from outside never loads if it has paths", async () => {
  const files = {
    "/team/scoped.md": `---\npaths: src/**\n---\n${TEXT}`,
    "/team/plain.md": TEXT,
    ".claude/rules/team": { link: "/team" },
  };
  expect(await places(files, { userFiles: true })).toEqual(["warning .claude/rules/team/scoped.md"]);
  expect(await places(files)).toEqual([]);
  const alsoMine = { ...files, "~/.claude/rules/scoped.md": { link: "/team/scoped.md" } };
  expect(await places(alsoMine, { userFiles: true })).toEqual([]);
});

test("a faulty import of AGENTS.md is left to the checks of imports", async () => {
  expect(await places({ "AGENTS.md": TEXT, ".claude/CLAUDE.md": "@AGENTS.md\n" })).toEqual([]);
  expect(await places({ "AGENTS.md": TEXT, "CLAUDE.local.md": "Mine (@AGENTS.md)\n" })).toEqual([]);
});

test("a link that was checked out as text is one finding, and becomes an import", async () => {
  const files = { ".claude/CLAUDE.md": "../AGENTS.md", "AGENTS.md": TEXT };
  expect(await places(files)).toEqual(["warning .claude/CLAUDE.md"]);
  expect(loadedAtLaunch(await expectFix(files, "Replace", { ".claude/CLAUDE.md": "@../AGENTS.md" }))).toContain(
    "AGENTS.md",
  );
});

test.each([
  [{ "CLAUDE.local.md": "Mine.\n" }, ["warning CLAUDE.local.md"]],
  [{ "CLAUDE.local.md": "Mine.\n", "web/AGENTS.md": "Web.\n" }, ["warning CLAUDE.local.md"]],
  [{ "web/CLAUDE.local.md": "Mine.\n", "web/AGENTS.md": "Web.\n" }, ["warning web/CLAUDE.local.md"]],
  [{ "CLAUDE.md": "Other.\n", "CLAUDE.local.md": "Mine.\n" }, ["info CLAUDE.md"]],
  [{ "CLAUDE.md": "Read [it](AGENTS.md).\n" }, ["warning CLAUDE.md"]],
  [{ "CLAUDE.md": `# For Claude\n\n${TEXT}More.\n` }, []],
  [{ "CLAUDE.md": { link: "AGENTS.md" }, "CLAUDE.local.md": "Mine.\n" }, []],
  [{ "CLAUDE.md": "Other.\n", "AGENTS.md": "See CLAUDE.md.\n" }, []],
  [{ "CLAUDE.local.md": "\n" }, []],
])("beside an AGENTS.md, %j gives %j", async (files, expected) =>
  expect(await places({ "AGENTS.md": TEXT, ...files })).toEqual(expected),
);

test("adding the import brings AGENTS.md back", async () => {
  const files = { "AGENTS.md": TEXT, "CLAUDE.local.md": "Mine.\r\n" };
  expect(loadedAtLaunch(await expectFix(files, "Add", { "CLAUDE.local.md": "@AGENTS.md\r\n\r\nMine.\r\n" }))).toContain(
    "AGENTS.md",
  );
});

test("a personal file must be ignored, where there is a repository", async () => {
  const files = { "web/CLAUDE.local.md": "Mine.\n", ".gitignore": "dist" };
  const fixed = await local.expectFix(files, ".gitignore", { ".gitignore": "dist\nweb/CLAUDE.local.md\n" });
  expect(fixed.diagnostics()).toEqual([]);
  expect(await local.findings(files, { git: false })).toEqual([]);
});

test("a tracked personal file is reported even if it is ignored", async () => {
  const files = { "CLAUDE.local.md": "Mine.\n", ".gitignore": "*.local.md\n" };
  expect(await local.findings(files)).toEqual([]);
  const [{ message }] = await local.findings(files, { tracked: ["CLAUDE.local.md"] });
  expect(message).toContain("git rm --cached CLAUDE.local.md");
});

test("the context lists a misnamed file that the check reports", async () => {
  const analysis = await analyse({ "web/claude.md": "Use hooks.\n", "web/app.ts": "" });
  const { snapshot } = analysis;
  expect(analysis.diagnostics()).toMatchObject([{ check: "unloaded-file", path: "/repo/web/claude.md" }]);
  expect(notLoadedIn(snapshot, snapshot.contextFor([]))).toMatchObject([
    { reason: "wrong-name", path: "/repo/web/claude.md" },
  ]);
});

test("a rule named CLAUDE.md switches every AGENTS.md off until it is renamed, unless it has paths", async () => {
  const rule = ".claude/rules/CLAUDE.md";
  const files = { "AGENTS.md": TEXT, "web/AGENTS.md": "Use hooks.\n", [rule]: "Be brief.\n" };
  expect(await findings(files)).toMatchObject([
    { path: at(rule), message: expect.stringMatching(/`AGENTS.md` and 1 more\. A rule with this name/) },
  ]);
  const renamed = await expectFix(files, "Rename", { ".claude/rules/general.md": "Be brief.\n" });
  expect(loadedAtLaunch(renamed)).toEqual([".claude/rules/general.md", "AGENTS.md"]);
  expect(await findings({ ...files, [rule]: "---\npaths: web/**\n---\nBe brief.\n" })).toEqual([]);
});

test("moving a skill into place updates the paths that name it", async () => {
  const skill = "---\nname: ship\ndescription: Ships.\n---\nTag it.\n";
  const after = await expectFix(
    { "CLAUDE.md": "Read `.claude/skills/ship.md` first.\n", ".claude/skills/ship.md": skill },
    "into place",
    {
      "CLAUDE.md": "Read `.claude/skills/ship/SKILL.md` first.\n",
      ".claude/skills/ship/SKILL.md": skill,
    },
  );
  expect(after.diagnostics()).toEqual([]);
});
