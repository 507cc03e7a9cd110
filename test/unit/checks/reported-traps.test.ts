import { describe, expect, test } from "vitest";
import { conflictMarker } from "../../../server/src/checks/conflict-marker";
import { driftedCopy } from "../../../server/src/checks/drifted-copy";
import { eagerImport } from "../../../server/src/checks/eager-import";
import { ineffectiveSetting } from "../../../server/src/checks/ineffective-setting";
import { unlistedSkill } from "../../../server/src/checks/unlisted-skill";
import { harnessFor } from "../../support/check-harness";
import { analyse, applied, at, textIn } from "../../support/fixture";

describe("a .claudeignore", () => {
  const { findings, expectFix } = harnessFor(ineffectiveSetting);
  const SETTINGS = ".claude/settings.json";
  const denying = (...deny) => JSON.stringify({ permissions: { deny } });
  const hook = (command) => JSON.stringify({ hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] } });

  async function fixed(files) {
    const analysis = await analyse(files, { checks: [ineffectiveSetting] });
    const plan = analysis.planFix(analysis.diagnostics()[0].fixes[0]);
    const after = applied(analysis, plan);
    return { after, notes: plan.notes.join(" "), rules: JSON.parse(textIn(after, SETTINGS)).permissions.deny };
  }

  test("becomes deny rules that cover the same paths", async () => {
    const { after, rules } = await fixed({
      "web/.claudeignore": "\ufeff# Keys\r\n.env  \r\n\r\nkeys/\r\n/out\r\ndb/*.sql\r\n**/a.pem",
    });
    expect(rules).toEqual(
      ["/**/.env", "/**/keys/**", "/out", "/db/*.sql", "/**/a.pem"].map((rest) => `Read(/web${rest})`),
    );
    expect(after.diagnostics()).toEqual([]);
    expect(after.snapshot.loader.deniedBy(at("web/a/keys/b"))).toBeDefined();
    expect(after.snapshot.loader.deniedBy(at(".env"))).toBeUndefined();
  });

  test("joins the rules that are there, in their layout", () =>
    expectFix(
      { ".claudeignore": ".env\nkeys/\n", [SETTINGS]: '{\n\t"permissions": { "deny": ["Read(./.env)"] }\n}\n' },
      "deny",
      {
        [SETTINGS]: '{\n\t"permissions": { "deny": ["Read(./.env)", "Read(/**/keys/**)"] }\n}\n',
      },
    ));

  test.each([
    [".env*\n!.env.example", "exception `!.env.example`"],
    ["keys/\n!keys/public.pem", "exception"],
    ["secret*\n!*.sample", "exception"],
    ["docs/", "`docs/a.md` from loading"],
    ["*.md", "`CLAUDE.md` from loading"],
    ["[!a]*.key", "brackets"],
  ])("gets no rule for %j, and the plan says why", async (lines, reason) => {
    const { rules, notes } = await fixed({
      ".claudeignore": `${lines}\n/out/\n`,
      "CLAUDE.md": "@docs/a.md\n",
      "docs/a.md": "A\n",
    });
    expect(rules).toEqual(["Read(/out/**)"]);
    expect(notes).toContain(reason);
  });

  test("takes no rule from a line for the sake of a folder that it does not name, and passes over lines that name nothing", async () =>
    expect((await fixed({ ".claudeignore": "*.pem\n!docs/\n../up\n/\n" })).rules).toEqual(["Read(/**/*.pem)"]));

  test.each([
    ["rules cover it", { [SETTINGS]: denying("Read(./.env)", "Read(./keys/**)") }],
    ["a hook's command names it", { [SETTINGS]: hook("npx claude-ignore") }],
    ["a hook's script reads it", { [SETTINGS]: hook("sh ./tools/guard.sh"), "tools/guard.sh": "cat .claudeignore\n" }],
    ["it has no pattern", { ".claudeignore": "# Nothing\n!a\n" }],
  ])("is not reported where %s", async (_, files) =>
    expect(await findings({ ".claudeignore": ".env\nkeys/\n", ...files })).toEqual([]),
  );

  test("is reported where only edits are denied", async () =>
    expect(await findings({ ".claudeignore": ".env\n", [SETTINGS]: denying("Edit(.env)") })).toHaveLength(1));
});

describe("an order to use a skill that Claude is not told of", () => {
  const findingsIn = async (text) =>
    (
      await harnessFor(unlistedSkill).findings({
        "CLAUDE.md": `${text}\n`,
        ".claude/skills/ship/SKILL.md": "---\ndescription: Ships.\ndisable-model-invocation: true\n---\nShip.\n",
        ".claude/skills/lint/SKILL.md": "---\ndescription: Lints.\n---\nLint.\n",
        ".claude/commands/pre-flight.md": "Check.\n",
        ".claude/settings.json": '{ "skillOverrides": { "pre-flight": "off" } }',
        ".claude/agents/auditor.md": "---\nname: auditor\n---\nAudit.\n",
        ".agents/skills/tidy/SKILL.md": "---\ndescription: Tidies.\n---\nTidy.\n",
      })
    ).filter(({ path }) => path === at("CLAUDE.md"));

  test.each([
    "Use the `ship` skill for releases.",
    "When the user asks for a release, use the ship skill.",
    "You MUST run /pre-flight before each commit.",
    "Before committing run `/pre-flight`.",
    "Update the version and then invoke the **ship** skill.",
    "The `ship` skill must be invoked for each release.",
    "Always use these skills:\n\n- `ship`",
    "## Before each commit\n\n1. Run `/pre-flight`",
    "Delegate reviews to the `auditor` subagent.",
    "Always use the `tidy` skill.",
    "Use the Skill tool to invoke `ship` after each merge.",
    "For every release use the `ship` skill.",
    "Claude should automatically invoke the `ship` skill.",
    "Make sure to run `/pre-flight` first.",
    "After a change, have the `auditor` agent review it.",
    "If tests pass, call `/ship`.",
    "Ao terminar, use o subagente `auditor`.",
    "完成后请使用 auditor 子代理检查。",
    "请使用 `ship` 这个技能发布。",
    "Antes de cada commit, invoque a skill `ship`.",
    "Sempre execute `/pre-flight` antes do commit.",
    "每次提交前，必须调用 `ship` 技能。",
    "提交前运行 `/pre-flight`。",
  ])("%j is one", async (text) => expect(await findingsIn(text)).toHaveLength(1));

  test.each([
    "Always use the `lint` skill.",
    "When a release is due, ask the user to run `/ship`.",
    "Before a release, tell the user: run `/ship`.",
    "Maintainers run `/ship` before a release.",
    "I always run `/ship` myself.",
    "Never invoke the `ship` skill.",
    "Do not run `/ship` before a review.",
    "You can use the `ship` skill.",
    "Use `/ship` to publish.",
    "The user will run `/ship` when ready.",
    "Before a release, the maintainer runs `/ship`.",
    "Claude cannot invoke the `ship` skill.",
    "用户在发布前运行 `/ship`。",
    "## Skills\n\n- `ship`: use it before a release",
    "| Command | Job |\n|---|---|\n| `/ship` | Run a release |",
    "Always run the tests before you ship.",
    "Always run `npm run ship` first.",
    "Always use the `ship` skill: read `.claude/skills/ship/SKILL.md`.",
    "Antes de publicar, peça ao usuário para executar `/ship`.",
    "Nunca invoque a skill `ship`.",
    "发布前，请用户运行 `/ship`。",
    "不要调用 `ship` 技能。",
  ])("%j is none", async (text) => expect(await findingsIn(text)).toEqual([]));
});

describe("an import that is said to wait", () => {
  const findingsIn = (text) =>
    harnessFor(eagerImport).findings({ "CLAUDE.md": `${text}\n`, "docs/a.md": "A\n", "docs/b.md": "B\n" });

  test.each([
    ["To save context, the next guide is loaded only when you need it: @docs/a.md", 1],
    ["Read @docs/a.md only when you cut a release.", 1],
    ["- @docs/a.md (loaded on demand)", 1],
    ["- Releases: @docs/a.md (loaded on demand)", 1],
    ["@docs/a.md always applies; load @docs/b.md when needed.", 1],
    ["## Load on demand\n\n- @docs/a.md\n- Releases: @docs/b.md", 2],
    ["## On-demand references\n\n@docs/a.md\n@docs/b.md", 2],
    ["## Guides (lazy-loaded)\n\n- @docs/a.md\n- @docs/b.md (always)", 1],
    ["These are not loaded until you need them:\n\n- @docs/a.md\n- @docs/b.md", 2],
    ["Claude loads these files only when needed. That saves tokens.\n\n- @docs/a.md", 1],
    ["## Guias carregados sob demanda\n\n- @docs/a.md", 1],
    ["Este guia é carregado apenas quando necessário: @docs/a.md", 1],
    ["## 按需加载\n\n- @docs/a.md", 1],
    ["以下文档仅在需要时加载：\n\n- @docs/a.md", 1],
    ["See @docs/a.md, which Claude only loads when it is relevant.", 1],
    ["These imports are lazy:\n\n- @docs/a.md", 1],
    ["The API guide @docs/a.md is only loaded when you work on the API.", 1],
    ["## Reference (read when needed)\n\n- @docs/a.md", 1],
    ["Detailed guides, loaded as needed:\n\n- @docs/a.md", 1],
    ["Carregue sob demanda: @docs/a.md", 1],
    ["O guia @docs/a.md só é carregado quando for preciso.", 1],
    ["发布指南只在需要时才加载： @docs/a.md", 1],
    ["Open `docs/a.md` only when you need it.", 0],
    ["Images are loaded on demand, see @docs/a.md", 0],
    ["Load plugins only when needed, as @docs/a.md explains.", 0],
    ["Add a comment only when needed: @docs/a.md", 0],
    ["## On-demand billing\n\n@docs/a.md", 0],
    ["## Lazy loading\n\n@docs/a.md", 0],
    ["This guide is not loaded on demand: @docs/a.md", 0],
    ["## Load on demand\n\nAlways loaded:\n\n- @docs/a.md", 0],
    ["图片按需加载，详见 @docs/a.md", 0],
  ])("%j has %i", async (text, count) => expect(await findingsIn(text)).toHaveLength(count));
});

describe("conflict markers", () => {
  const [OURS, THEIRS] = [`${"<".repeat(7)} HEAD`, `${">".repeat(7)} rates`];
  const conflict = `${OURS}\nmake up\n=======\nmake down\n${THEIRS}\n`;

  test.each([
    [conflict, 1],
    [conflict.replaceAll("\n", " \n"), 1],
    [(conflict + conflict).replaceAll("\n", "\r\n"), 2],
    [`Round down.\n${THEIRS}\n`, 1],
    [`---\n${conflict}---\n`, 1],
    [`## Build\n\n\`\`\`sh\n${conflict}\`\`\`\n`, 1],
    [`Resolve a conflict by hand:\n\n\`\`\`\n${conflict}\`\`\`\n`, 0],
    [`## 解决冲突\n\n\`\`\`\n${conflict}\`\`\`\n`, 0],
    [`\`\`\`\n${conflict.replace("HEAD", "SEARCH")}\`\`\`\n`, 0],
    [`Pricing\n=======\n\nLook for \`${OURS}\`.\n`, 0],
  ])("%j has %i, in a command too", async (text, count) => {
    for (const path of ["CLAUDE.md", ".claude/commands/a.md"])
      expect(await harnessFor(conflictMarker).findings({ [path]: text })).toHaveLength(count);
  });
});

describe("a hand-kept copy", () => {
  const { findings } = harnessFor(driftedCopy);
  const OLD = "- Keep prices in cents.\n- Round once.\n- Version every route.\n- Retry uploads.\n";
  const NEW = `${OLD}- Name queues after consumers.\n`;

  test.each([
    ["CLAUDE.md", "GEMINI.md"],
    ["AGENTS.md", ".github/copilot-instructions.md"],
    [".claude/rules/money.md", ".cursor/rules/money.mdc"],
    [".claude/rules/money.md", ".github/instructions/cents.instructions.md"],
    [".cursorrules", "GEMINI.md"],
  ])("of %s drifts in %s", async (original, copy) =>
    expect(await findings({ [original]: NEW, [copy]: OLD })).toMatchObject([
      { path: at(copy), message: expect.stringContaining(`\`${original}\` has drifted: it lacks 1 line`) },
    ]),
  );

  test.each([
    ["is generated", { "GEMINI.md": `<!-- Generated by Ruler -->\n${OLD}` }],
    ["is a rule on one topic", { ".cursor/rules/a.mdc": `---\nalwaysApply: false\n---\n${OLD}` }],
    ["is a link", { "GEMINI.md": { link: "CLAUDE.md" } }],
    ["is for another folder", { "web/GEMINI.md": OLD }],
    ["differs in its frontmatter", { ".cursor/rules/a.mdc": `---\nglobs: **/*.ts\nalwaysApply: true\n---\n${NEW}` }],
    ["has the rest in another file", { ".cursor/rules/a.mdc": OLD, ".cursor/rules/b.mdc": NEW.slice(OLD.length) }],
  ])("is not reported if it %s", async (_, files) =>
    expect(await findings({ "CLAUDE.md": NEW, ...files })).toEqual([]),
  );
});
