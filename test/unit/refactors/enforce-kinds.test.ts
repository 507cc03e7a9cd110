import { describe, expect, test } from "vitest";
import { listRules } from "../../../server/src/refactors/enforcement/rule-list";
import { analyse, applied, at, textIn } from "../../support/fixture";

const SHARED = ".claude/settings.json";
const SOURCES = {
  "package.json": '{ "scripts": { "dev": "vite", "lint": "eslint ." } }',
  "pnpm-lock.yaml": "",
  "web/gen/a.ts": "",
  "Design Assets/a.svg": "",
};
const TARGET = { path: at("CLAUDE.md"), span: { start: 0, end: 0 } };

const forShells = (...commands) => commands.flatMap((command) => [`Bash(${command} *)`, `PowerShell(${command} *)`]);

async function enforced(text, { files, ...answers } = {}) {
  const analysis = await analyse({ ...SOURCES, ...files, "CLAUDE.md": text }, { userFiles: true });
  const plan = analysis.planRefactor("enforce", TARGET, answers);
  const after = applied(analysis, plan);
  const json = (path) => JSON.parse(textIn(after, path));
  return { notes: plan.notes.join(" "), json, list: (name) => json(`.claude/hooks/rulelens/${name}.json`), after };
}

describe.each(["hook", "deny"])("asking first, with the mechanism %s", (mechanism) => {
  test.each([
    ["Never commit unless I ask.", forShells("git commit")],
    ["Ask before editing `web/gen/` or running `make deploy`.", [...forShells("make deploy"), "Edit(/web/gen/**)"]],
    ["Never read `web/gen/a.ts` without asking.", ["Read(/web/gen/a.ts)"]],
    ["Do not run `dev` unless asked.", forShells("pnpm run dev", "pnpm dev")],
  ])("%j", async (text, ask) => {
    const { json, after } = await enforced(text, { mechanism });
    expect(json(SHARED)).toEqual({ permissions: { ask } });
    expect(listRules(after.snapshot)).toMatchObject([{ kind: "ask", enforcedBy: "a permission rule that asks" }]);
  });
});

test.each([
  ["Run `make ci` before opening a PR.", {}, "before-command", [{ before: "gh pr create", run: ["make", "ci"] }]],
  ["Run `lint` before you finish.", {}, "before-stop", [{ run: ["pnpm", "run", "lint"] }]],
  ["## Before you finish\n```sh\ncd web\nnpm test\n```", {}, "before-stop", [{ run: ["npm", "test"], folder: "web" }]],
  ["Run `make ci` before pushing.", { as: "before-stop" }, "before-stop", [{ run: ["make", "ci"] }]],
  [
    "Führe immer `make ci` aus.",
    { as: "before-push" },
    "before-command",
    [{ before: "git push", run: ["make", "ci"] }],
  ],
  ["Keep it green.", { as: "after-edit", commands: ["make ci"] }, "after-edit", [{ run: ["make", "ci"] }]],
  [
    "After editing Rust, run `cargo test`.",
    { paths: ["*.rs"] },
    "after-edit",
    [{ run: ["cargo", "test"], paths: ["**/*.rs"] }],
  ],
  [
    "Run `biome format --write` after each edit.",
    {},
    "after-edit",
    [{ run: ["biome", "format", "--write", "--no-errors-on-unmatched", "{file}"] }],
  ],
])("%j with %j goes to %s", async (text, answers, hook, items) => {
  expect((await enforced(text, answers)).list(hook).commands).toEqual(items);
});

test.each([
  ["Leave the generated code alone.", { as: "ban", paths: ["web/gen"] }, { deny: ["Edit(/web/gen/**)"] }],
  ["Talk to me about the schema.", { as: "ask", paths: ["*.sql"] }, { ask: ["Edit(/**/*.sql)"] }],
  ["Never run `make wipe`.", { as: "ask" }, { ask: forShells("make wipe") }],
  ["Never commit unless I ask.", { as: "ban" }, { deny: forShells("git commit") }],
  ["Führe niemals `make wipe` aus.", { as: "ban" }, { deny: forShells("make wipe") }],
  ["Never edit `web/<name>/`.", { as: "ban" }, { deny: ["Edit(/web/*/**)"] }],
  ["Never edit `Design Assets/`.", {}, { deny: ["Edit(/Design Assets/**)"] }],
  ["Never edit `web/gen/`. Add a new field to `schema.graphql`.", {}, { deny: ["Edit(/web/gen/**)"] }],
  [
    "Never edit `out/`; add a new one.",
    { files: { ".gitignore": "out/\n", "out/a": "" } },
    { deny: ["Edit(/out/**)"] },
  ],
])("%j with %j becomes %j", async (text, answers, permissions) => {
  expect((await enforced(text, answers)).json(SHARED)).toEqual({ permissions });
});

test("a personal rule names its path absolutely", async () => {
  const { json, after } = await enforced("Never edit `web/gen/`.", { settings: "personal" });
  expect(json(".claude/settings.local.json").permissions.deny).toEqual([`Edit(/${at("web/gen")}/**)`]);
  expect(listRules(after.snapshot)[0].enforcedBy).toBe("a deny rule");
});

test("once the kind is given, a condition is only a note", async () => {
  const { notes } = await enforced("Never run `make seed` in production.", { as: "ban" });
  expect(notes).toContain("This rule has a condition (“in production”), but it would be enforced every time.");
});

test.each([
  ["Never run `make wipe`.", {}, ["mechanism", "settings"]],
  ["Never run `make seed` in production.", {}, ["as"]],
  ["Make sure all is green before you finish.", {}, ["commands"]],
  ["Keep the database as it is.", {}, ["as"]],
  ["Keep the database as it is.", { as: "ask" }, ["as", "commands"]],
  ["Keep the database as it is.", { as: "ask", commands: "" }, ["as", "commands", "paths"]],
  ["Keep the database as it is.", { as: "code" }, ["code", "settings"]],
  ["After editing Rust, run `cargo test`.", { as: "after-edit" }, ["as", "paths"]],
])("for %j, after %j, the editor has the questions %j", async (text, answers, keys) => {
  const analysis = await analyse({ "CLAUDE.md": text });
  expect(analysis.questionsFor("enforce", TARGET, answers).map(({ key }) => key)).toEqual(keys);
});

describe("what enforces a rule", () => {
  const CHECK = "Run `npm test` before pushing.";
  const hook = (script) => ({
    [SHARED]: JSON.stringify({
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "./a.sh" }] }] },
    }),
    "a.sh": script,
  });

  const HUSKY = {
    ".git/config": "[core]\n\thooksPath = .husky/_\n",
    ".husky/_/pre-commit": "",
    ".husky/_/pre-push": "",
  };
  const LEFTHOOK = { "lefthook.yml": "pre-push:\n  commands:\n    a:\n      run: npm test\n" };

  test.each([
    [CHECK, { ...HUSKY, ".husky/pre-commit": "npm run test\n" }, "git's pre-commit hook"],
    [CHECK, { ".husky/pre-commit": "npm run test\n" }, undefined],
    [CHECK, { ".git/config": "[core]\n\thooksPath = /dev/null\n", ".husky/pre-commit": "npm test\n" }, undefined],
    [CHECK, { ...LEFTHOOK, ".git/hooks/pre-push": "" }, "git's pre-push hook"],
    [CHECK, { ...LEFTHOOK, ".git/hooks/pre-push.sample": "" }, undefined],
    [CHECK, { ...HUSKY, ".husky/pre-commit": "# npm test\nnpx lint-staged\n" }, undefined],
    ["Run `npm test` before committing.", { ...HUSKY, ".husky/pre-push": "npm test\n" }, undefined],
    [
      "Run `pre-commit run -a` before committing.",
      { ".pre-commit-config.yaml": "repos: []\n", ".git/hooks/pre-commit": "" },
      "git's pre-commit hook",
    ],
    ["Never run `git stash`.", hook("grep -q 'git stash' && exit 2\n"), "a hook that names it"],
    ["Never run `git stash`.", hook("git stash list >> log\n"), undefined],
    ["Never run `git stash`.", hook("# git stash\ngrep -q 'git push' && exit 2\n"), undefined],
    ["Never run `npm` or `yarn`.", { [SHARED]: '{ "permissions": { "deny": ["Bash(npm *)"] } }' }, undefined],
  ])("%j with %j", async (text, files, enforcer) => {
    const { snapshot } = await analyse({ ...files, "CLAUDE.md": text });
    expect(listRules(snapshot).map(({ enforcedBy }) => enforcedBy)).toEqual([enforcer]);
  });

  test.each([
    ["Run `npm test` before committing.", CHECK, "a hook"],
    [CHECK, "Run `npm test` before committing.", undefined],
    ["Never push to `main`.", "Never run `git push`.", undefined],
  ])("the hook for %j, where the rule is %j", async (text, other, enforcer) => {
    const { after } = await enforced(`${text}\n\n${other}`);
    expect(listRules(after.snapshot).map(({ enforcedBy }) => enforcedBy)).toEqual(["a hook", enforcer]);
  });
});
