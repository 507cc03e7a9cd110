import { describe, expect, test } from "vitest";
import { enforce } from "../../../server/src/refactors/enforce";
import { enforcerOf, mayBeEnforced } from "../../../server/src/refactors/enforcement/enforcers";
import { rulesAt } from "../../../server/src/refactors/enforcement/rules-at";
import { analyse, applied, at, textIn } from "../../support/fixture";
import { refusal } from "../../support/refusal";
import { PASSWORD, TOKEN } from "../../support/secrets";

const [SHARED, PERSONAL] = [".claude/settings.json", ".claude/settings.local.json"];
const HOOKS = ".claude/hooks/rulelens";
const SOURCES = {
  "migrations/1.sql": "",
  "web/gen/a.ts": "",
  "web/app/[id]/a.ts": "",
  ".gitignore": "dist\n",
  "dist/a.js": "",
};

const forShells = (command) => [`Bash(${command} *)`, `PowerShell(${command} *)`];

/** At the start of the file's last line. */
function targetIn(analysis, file) {
  const start = textIn(analysis, file).trimEnd().lastIndexOf("\n") + 1;
  return { path: at(file), span: { start, end: start } };
}

function isLastRuleEnforced({ snapshot }, file = "CLAUDE.md", judge = enforcerOf) {
  const memoryFile = snapshot.memoryFileAt(at(file));
  return !!judge(rulesAt(memoryFile, { start: 0, end: memoryFile.document.text.length }).at(-1), snapshot);
}

/** Also sees to it that the sentence stays, that it counts as enforced, and that a second run adds nothing. */
async function enforced(text, { file = "CLAUDE.md", files = {}, ...answers } = {}) {
  const analysis = await analyse({ ...SOURCES, ...files, [file]: text }, { userFiles: true });
  const target = targetIn(analysis, file);
  const plan = analysis.planRefactor("enforce", target, answers);
  const after = applied(analysis, plan);
  expect(textIn(after, file)).toBe(text);
  expect(isLastRuleEnforced(after, file)).toBe(true);
  expect(after.planRefactor("enforce", target, answers).changes).toEqual([]);
  return { plan, text: (path) => textIn(after, path), json: (path) => JSON.parse(textIn(after, path)) };
}

test("a negated deny rule gives a file back, to the check as to the loader", async () => {
  const settings = JSON.stringify({ permissions: { deny: ["Read(*.txt)", "Read(!notes.txt)"] } });
  for (const [file, isDenied] of [
    ["keys.txt", true],
    ["notes.txt", false],
  ]) {
    const analysis = await analyse({ [SHARED]: settings, [file]: "", "CLAUDE.md": `Never read \`${file}\`.\n` });
    expect([isLastRuleEnforced(analysis), !!analysis.snapshot.loader.deniedBy(at(file))]).toEqual([isDenied, isDenied]);
  }
});

test("a command with a substitution goes to the guard as text", async () => {
  const { json } = await enforced('Never run `rm -rf "$(pwd)"`.');
  expect(json(`${HOOKS}/guard.json`).rules).toMatchObject([{ command: 'rm -rf "$(pwd)"' }]);
});

test("a sentence that bans an edit and a command gets both enforced", async () => {
  const { json } = await enforced("Never edit `migrations/` or run `npm publish`.");
  expect(json(SHARED).permissions.deny).toEqual(["Edit(/migrations/**)", ...forShells("npm publish")]);
});

test("a ban that cannot be enforced is left out with its reason, and does not hold up the other", async () => {
  const { json, plan } = await enforced("Never edit the `gone` folder or run `npm publish`.");
  expect(json(SHARED).permissions.deny).toEqual(forShells("npm publish"));
  expect(plan.notes).toContainEqual(expect.stringMatching(/^Only partly enforced: .* `gone` names no file or folder/));
});

test("commands that are joined by && each run after an edit", async () => {
  const { json } = await enforced("Run `make lint && make test` after each edit.");
  expect(json(`${HOOKS}/after-edit.json`).commands).toEqual([{ run: ["make", "lint"] }, { run: ["make", "test"] }]);
});

describe("a deny rule", () => {
  test.each([
    ["Never run `git push --force`.", "deny", forShells("git push --force"), "another order or spelling"],
    ["Never edit `dist/`.", "hook", "Edit(/dist/**)", "no hook is added"],
  ])("for %s, asked for as %s, comes with a note", async (text, mechanism, denial, note) => {
    const { json, plan } = await enforced(text, { mechanism });
    expect(json(SHARED)).toEqual({ permissions: { deny: [denial].flat() } });
    expect(plan.notes.join(" ")).toContain(note);
  });

  test.each([
    ["- Never edit `migrations/`.", "CLAUDE.md", ["Edit(/migrations/**)"]],
    ["Never edit `dist/` or `gen/*.ts`.", "CLAUDE.md", ["Edit(/dist/**)", "Edit(/web/gen/*.ts)"]],
    ["Never edit `app/[id]/`.", "web/CLAUDE.md", ["Edit(/web/app/\\[id\\]/**)"]],
    ["Never edit `*.{lock,snap}`.", "web/CLAUDE.md", ["Edit(/web/**/*.lock)", "Edit(/web/**/*.snap)"]],
    ["Never read `.env` or `~/.ssh/`.", "CLAUDE.md", ["Read(/**/.env)", "Read(~/.ssh/**)"]],
    ["Nunca execute `npm install`.", "CLAUDE.md", forShells("npm install")],
    ["禁止运行 `npm publish ...`。", "CLAUDE.md", forShells("npm publish")],
  ])("for %s in %s", async (text, file, deny) => {
    const { json, plan } = await enforced(text, { file });
    expect(json(SHARED)).toEqual({ permissions: { deny } });
    expect(plan.notes.join(" ")).toContain("subfolder");
  });

  test.each([
    [{ "out/a.js": "" }, "Edit(/out/**)"],
    [{}, "Edit(/**/out/**)"],
  ])("for an ignored folder is not for a tracked namesake alone: %j", async (built, rule) => {
    const files = { ".gitignore": "/out\n", "vendor/ui/out/a.js": "", ...built };
    const { json } = await enforced("Never edit `out/`.", { files });
    expect(json(SHARED)).toEqual({ permissions: { deny: [rule] } });
  });

  test("for one of the user's own rules goes into the user's settings", async () => {
    const { json } = await enforced("Never edit `migrations/`.", { file: "~/.claude/CLAUDE.md" });
    expect(json("~/.claude/settings.json")).toEqual({ permissions: { deny: ["Edit(migrations/**)"] } });
  });
});

describe("the guard", () => {
  test("gets the rule as its reason, beside the hooks that exist", async () => {
    const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "./log.sh" }] };
    const files = { [SHARED]: JSON.stringify({ hooks: { PreToolUse: [theirs] } }) };
    const { json, plan } = await enforced('Don\'t:\n- run `git add -A`. It stages "${all}" \\ more.', { files });
    const handler = {
      type: "command",
      command: "node",
      args: [`\${CLAUDE_PROJECT_DIR}/${HOOKS}/rulelens.mjs`, "guard"],
    };
    expect(json(SHARED).hooks.PreToolUse).toEqual([theirs, { matcher: "Bash|PowerShell", hooks: [handler] }]);
    expect(json(`${HOOKS}/guard.json`)).toEqual({
      version: 1,
      rules: [{ command: "git add -A", reason: 'Don\'t: run `git add -A`. It stages "${all}" \\ more.' }],
    });
    expect(plan).toMatchObject({
      needsPreview: true,
      notes: expect.arrayContaining([expect.stringContaining("`node`")]),
    });
  });

  test("lets through what the rule asks for instead", async () => {
    const { json } = await enforced("Never run `pytest`. Use `uv run pytest`.");
    expect(json(`${HOOKS}/guard.json`).rules[0].except).toEqual(["uv run pytest"]);
  });

  test("for a personal rule is ignored by git, and fails shut", async () => {
    const { json, text, plan } = await enforced("Never run `git add -A`.", { file: "CLAUDE.local.md" });
    expect(json(PERSONAL).hooks.PreToolUse[0].hooks[0]).toMatchObject({
      args: [at(`${HOOKS}.local/rulelens.mjs`), "guard"],
      onFailure: "block",
    });
    expect(text(".gitignore")).toBe(`dist\n${HOOKS}.local/\n${PERSONAL}\n`);
    expect(plan.changes.filter(({ path }) => !/\.local|\.gitignore/.test(path))).toEqual([]);
  });

  test("says that it reaches further than a nested rule", async () => {
    const { plan } = await enforced("Never run `npm install`.", { file: "web/CLAUDE.md" });
    expect(plan.notes.join(" ")).toContain("in the whole project");
  });

  test("does not list a command twice when its rule is reworded", async () => {
    const files = {
      [`${HOOKS}/guard.json`]: '{ "version": 1, "rules": [{ "command": "git add -A", "reason": "Old." }] }',
    };
    const { json } = await enforced("Never run `git add -A`.", { files });
    expect(json(`${HOOKS}/guard.json`).rules).toHaveLength(1);
  });
});

test.each([
  ["Run Prettier after each edit.", "CLAUDE.md", { run: ["prettier", "--write", "--ignore-unknown", "{file}"] }],
  [
    "Run `npx prettier --write <file>` after each edit.",
    "CLAUDE.md",
    { run: ["npx", "prettier", "--write", "--ignore-unknown", "{file}"] },
  ],
  [
    "Run `uv run ruff format` after each edit.",
    "CLAUDE.md",
    { run: ["uv", "run", "ruff", "format", "{file}"], extensions: [".py", ".pyi"] },
  ],
  ["After editing `*.go` files, run `make fmt`.", "CLAUDE.md", { run: ["make", "fmt"], paths: ["**/*.go"] }],
  ["Run `npm run prettier` after each edit.", "web/CLAUDE.md", { run: ["npm", "run", "prettier"], folder: "web" }],
  [
    "---\npaths: web/**/*.ts, Makefile\n---\nRun `make fmt` after each edit.",
    ".claude/rules/a.md",
    { run: ["make", "fmt"], paths: ["web/**/*.ts", "**/Makefile"] },
  ],
])("%j in %s becomes a PostToolUse hook", async (text, file, item) => {
  const { json } = await enforced(text, { file });
  expect(json(`${HOOKS}/after-edit.json`)).toEqual({ version: 1, commands: [item] });
  expect(json(SHARED).hooks.PostToolUse[0].matcher).toBe("Edit|Write");
});

test("a heading means each absolute rule of its section", async () => {
  const text =
    "# Rules\n- Never edit `dist/`.\n- Never run `git add -A`.\n- Never run `rm -rf`.\n- Never run `git push` on a Friday.\n";
  const analysis = await analyse({ ...SOURCES, "CLAUDE.md": text });
  const plan = analysis.planRefactor("enforce", { path: at("CLAUDE.md"), span: { start: 0, end: 0 } });
  const json = (path) => JSON.parse(textIn(applied(analysis, plan), path));
  expect(json(SHARED)).toMatchObject({ permissions: { deny: ["Edit(/dist/**)"] }, hooks: { PreToolUse: [{}] } });
  expect(json(`${HOOKS}/guard.json`).rules.map(({ command }) => command)).toEqual(["git add -A", "rm -rf"]);
  expect(plan.notes.join(" ")).toContain("has a condition (“on a Friday”)");
});

test.each([
  ["Never run `git add -A`.", "available"],
  ["Never run `git push` on a Friday.", "available"],
  ["Avoid `git rebase`.", { disabled: expect.stringContaining("is only advice (“Avoid”)") }],
  ["Run `make a | tee log` after each edit.", { disabled: expect.stringContaining("needs a shell") }],
  ["Write short functions.", "hidden"],
])("is offered on %j as %j", async (text, availability) => {
  const analysis = await analyse({ "CLAUDE.md": text });
  expect(enforce.availability(targetIn(analysis, "CLAUDE.md"), analysis.snapshot)).toEqual(availability);
});

test.each([
  ["Never edit `version` in `package.json`.", {}, /only part of what it names/],
  ["## In CI only\n\n- Never run `npm install`.", {}, /a condition/],
  ["## CI only\n\n### Packages\n\n- Never run `npm install`.", {}, /a condition/],
  ["- Never run `git push`. Except on Mondays.", {}, refusal(/a condition \(“Except on Mondays”\)/, /`--as ban`/)],
  ["## Subagents\n\nNever run `git push`.", {}, /only for some people or agents \(“Subagents”\)/],
  ["Never run `rm -rf <dir>`.", {}, /a placeholder \(“<dir>”\)/],
  ["Run Prettier before committing.", {}, refusal(/on which files `prettier` runs/, /`--command`/)],
  ["Run `cd gone && make` before committing.", {}, /does not lead to a folder/],
  [
    "Run `make test` before committing.",
    { as: "before-push", paths: ["web/**"] },
    refusal(/cannot be limited to some files/, /`--paths`/),
  ],
  ["Never run `make wipe`.", { paths: ["web/**"] }, refusal(/what kind of rule applies to these paths/, /`--as ban`/)],
  ["Never run `make wipe`.", { as: "before-commit" }, /no command to run/],
  ["Nimm `make a`, niemals `make b`.", { as: "ban" }, /cannot tell what this rule is about/],
  ["Never push to `main` on a Friday.", {}, /a condition/],
  ["Never push to `main`.", { mechanism: "deny" }, /which branch/],
  ["Run the type check before you finish.", {}, /no task of that name/],
  ["Never read `migrations/`. Use `migrations/1.sql`.", {}, /would block `migrations\/1.sql` too/],
  ["Write short functions.", {}, refusal(/finds nothing to enforce/, /`--command`/)],
  ["Never run `rm -rf *`.", { mechanism: "deny" }, /as a shell reads it/],
  ["Never run `npm install`.", { files: { [SHARED]: '{ "model": 1 }' } }, /ignores all of .*`model` is not a string/],
  ["Never edit the `verbose` folder.", {}, /names no file or folder/],
  ["Never run `cat > notes`.", {}, /do not set it apart from other commands/],
  ["Run `make a | tee log` after each edit.", {}, /needs a shell/],
  ["@docs/a.md\n\nNever read `docs/`.", { files: { "docs/a.md": "A." } }, /keep `docs\/a.md` from loading/],
  ["Never run `npm install`.", { file: "CLAUDE.local.md", settings: "shared" }, /is personal/],
  ["Never run `git add -A`.", { files: { [`${HOOKS}/rulelens.mjs`]: "theirs" } }, /did not write it/],
  ["Never run `git add -A`.", { files: { [`${HOOKS}/guard.json`]: '{ "version": 2 }' } }, /version 2/],
  ["Never run `git add -A`.", { files: { [SHARED]: "{,}" } }, /not a strict JSON object/],
])("refuses %j with %j", async (text, options, reason) => {
  await expect(enforced(text, options)).rejects.toThrow(reason);
});

describe("what the settings already enforce", () => {
  const deny = (...rules) => ({ permissions: { deny: rules } });
  const hook = (event, matcher, command) => ({
    hooks: { [event]: [{ matcher, hooks: [{ type: "command", command }] }] },
  });
  const script = '"$CLAUDE_PROJECT_DIR"/check.sh';

  test.each([
    ["Never run `git push --force`.", {}, false],
    ["Never run `git push --force`.", deny("Bash(git push:*)"), true],
    ["Never run `git push --force`.", deny("Bash(git * --force)"), true],
    ["Never run `git push --force`.", deny("Bash(git push)", "Bash(git pu *)"), false],
    ["Never run `git push --force`.", { permissions: { ask: ["Bash(git push *)"] } }, true],
    ["Never run `git push --force`.", hook("PreToolUse", "Bash", script), true],
    ["Never run `git push --force`.", hook("PreToolUse", "Edit", script), false],
    ["Never run `git add -A`.", hook("PreToolUse", "Bash", script), false],
    ["Never run `git push --force`.", { ...hook("PreToolUse", "Bash", script), model: 1 }, false],
    ["Never run `npm` or `yarn`.", deny("Bash(npm *)"), false],
    ["Never edit `web/gen/`.", deny("Edit(./web/**)"), true],
    ["Never edit `web/gen/`.", deny("Edit(/gen/**)", "Write(/web/gen/**)"), false],
    ["Never read `.env`.", deny("Edit(.env)"), false],
    ["Run Prettier after each edit.", hook("PostToolUse", "Write|Edit", "npx prettier -w ."), true],
    ["Run Prettier after each edit.", hook("PostToolUse", "Write|Edit", "npx eslint ."), false],
  ])("%s with %j: %s", async (text, settings, expected) => {
    const files = {
      "CLAUDE.md": text,
      [SHARED]: JSON.stringify(settings),
      "check.sh": "grep -E 'git\\s+push.*--force'",
    };
    expect(isLastRuleEnforced(await analyse({ ...SOURCES, ...files }), "CLAUDE.md", mayBeEnforced)).toBe(expected);
  });

  test("not a list that no settings run", async () => {
    const files = {
      "CLAUDE.md": "Never run `git add -A`.",
      [`${HOOKS}/guard.json`]: '{ "rules": [{ "command": "git add -A" }] }',
    };
    expect(isLastRuleEnforced(await analyse(files))).toBe(false);
  });
});

describe("the rules that people write", () => {
  const files = {
    "package.json": '{ "scripts": { "type-check": "tsc" } }',
    "pnpm-lock.yaml": "",
    "app/(auth)/a.ts": "",
  };
  const staging = { command: "git add -A" };
  const push = { command: "git push", branches: ["main"] };
  const beforeCommit = { before: "git commit", run: ["npm", "test"] };
  const typeCheck = { run: ["pnpm", "run", "type-check"] };
  const prettier = { run: ["prettier", "--write", "--ignore-unknown", "{file}"] };

  test.each([
    ["Stage files one by one and never use git add -A", "guard", staging],
    ["Adicione os arquivos um por um e nunca use git add -A", "guard", staging],
    ["逐个暂存文件，不要使用 git add -A", "guard", staging],
    ["Never push to `main`.", "guard", push],
    ["Do not push directly to the main branch; open a pull request.", "guard", push],
    ["Never commit or push to main", "guard", push],
    ["Don't:\n- push to main", "guard", push],
    ["Nunca faça push direto na main.", "guard", push],
    ["Nunca dê push para a branch `main`.", "guard", push],
    ["禁止直接推送到 main 分支。", "guard", push],
    ["不要 push 到 `main`", "guard", push],
    [
      "Never force-push to `main` or `develop`.",
      "guard",
      { command: "git push --force", branches: ["main", "develop"] },
    ],
    ["Never run `npm install <package>`.", "guard", { command: "npm install", needsOperand: true }],
    ["Run `npm test` before committing.", "before-command", beforeCommit],
    ["Always run npm test before you commit", "before-command", beforeCommit],
    ["Before committing:\n- Run `npm test`", "before-command", beforeCommit],
    ["Rode `npm test` antes de commitar.", "before-command", beforeCommit],
    ["提交前运行 npm test", "before-command", beforeCommit],
    ["Run `npm test` before pushing.", "before-command", { ...beforeCommit, before: "git push" }],
    ["Run the type check before you finish.", "before-stop", typeCheck],
    ["Rode a checagem de tipos antes de terminar.", "before-stop", typeCheck],
    ["完成前运行类型检查。", "before-stop", typeCheck],
    ["Sempre rode Prettier após edições", "after-edit", prettier],
    ["Always run Prettier after edits", "after-edit", prettier],
    ["每次编辑后运行 Prettier", "after-edit", prettier],
    ["Never edit `migrations/`; add a new migration instead.", "keep-files", { paths: ["migrations/**"] }],
    ["Nunca edite `migrations/`. Crie uma nova migração.", "keep-files", { paths: ["migrations/**"] }],
    ["不要修改 `migrations/`，请新建一个迁移。", "keep-files", { paths: ["migrations/**"] }],
  ])("%j goes to %s", async (text, hook, item) => {
    const { json, plan } = await enforced(text, { files });
    const { rules, commands } = json(`${HOOKS}/${hook}.json`);
    expect((rules ?? commands).map(({ reason, ...rest }) => rest)).toEqual([item]);
    expect(plan.needsPreview).toBe(true);
  });

  test.each([
    ["Use pnpm, never npm", forShells("npm")],
    ["Use pnpm, nunca npm", forShells("npm")],
    ["使用 pnpm，不要使用 npm", forShells("npm")],
    ["Never edit `app/(auth)/`", ["Edit(/app/(auth)/**)"]],
    ["Never edit app/(auth)/", ["Edit(/app/(auth)/**)"]],
    ["Never read `.env*`. Use `.env.example`.", ["Read(.env*)", "Read(!.env.example)"]],
  ])("%j is denied, and the preview spells the rule", async (text, deny) => {
    const { json, plan } = await enforced(text, { files });
    expect(json(SHARED).permissions.deny).toEqual(deny);
    expect(plan.notes[0]).toContain(deny[0]);
  });

  test("a ban on `git add -A` offers its siblings, and takes them only if asked", async () => {
    const analysis = await analyse({ "CLAUDE.md": "Never use git add -A" });
    const [{ options }] = analysis.questionsFor("enforce", targetIn(analysis, "CLAUDE.md"), {});
    expect(options.map(({ value, picked }) => [value, !!picked])).toEqual([
      ["git add -A", true],
      ...["git add .", "git add -u", "git add :/"].map((command) => [command, false]),
    ]);
    const { json } = await enforced("Never use git add -A", { commands: options.map(({ value }) => value) });
    expect(json(`${HOOKS}/guard.json`).rules).toHaveLength(4);
  });

  test.each([
    ["Die Datenbank bleibt, wie sie ist.", "guard", { command: "make reset -f" }, "ban"],
    ["Make sure all is green before you finish.", "before-stop", { run: ["make", "reset", "-f"] }, undefined],
  ])("the user can type the command of %j", async (text, hook, item, as) => {
    const analysis = await analyse({ "CLAUDE.md": text });
    const plan = analysis.planRefactor("enforce", targetIn(analysis, "CLAUDE.md"), { commands: ["make reset -f"], as });
    const { rules, commands } = JSON.parse(textIn(applied(analysis, plan), `${HOOKS}/${hook}.json`));
    expect(rules ?? commands).toMatchObject([item]);
  });
});

describe("a typed command is banned", () => {
  async function asked(text) {
    const analysis = await analyse({ ...SOURCES, "CLAUDE.md": text });
    const target = targetIn(analysis, "CLAUDE.md");
    return {
      questions: (answers) => analysis.questionsFor("enforce", target, answers),
      plan: (answers) => analysis.planRefactor("enforce", target, answers),
    };
  }

  test.each([
    "Never run `git stash`. Always run the checks before committing.",
    "Never run `git push --force`, and always run the verify script first.",
    "Never run `git stash`; run the checks instead.",
    "Never use `yarn check`. This is an npm project.",
    "There is no need to run `npm run verify` before pushing.",
    "You may run `npm run verify` before pushing.",
    "The bot runs `npm run verify` before pushing.",
    "Never commit without asking.",
    "Leave `npm run verify` to CI after editing the version.",
    "Run `npm run verify` after editing files, and never without asking.",
    "Get approval for `npm run verify` after editing files.",
    "Never skip `npm run verify`.",
    "Never skip:\n- `npm run verify`",
    "Do not remove:\n- `npm run verify`",
    "## Do not omit\n- `npm run verify`",
    "Don't forget to run `npm run verify`.",
    "Use `npm run verify` for the checks.",
    "Never run `npx jest`; use `npm run verify`.",
    "Always run `npm run verify` first. Never run `git stash`.",
    "Always verify your work first. Never run `git stash`.",
    "Never edit `dist/`; `npm run verify` writes it.",
    "Führe immer `npm run verify` aus.",
  ])("for %j only on the user's word", async (text) => {
    const { plan } = await asked(text);
    for (const mechanism of ["hook", "deny"]) {
      const answers = { commands: ["npm run verify"], mechanism };
      expect(() => plan(answers)).toThrow(refusal(/will not block/, /`--as ban`/));
      expect(plan({ ...answers, as: "ban" }).notes[0]).toMatch(
        /^(?:The hook blocks|Claude Code will deny) .*npm run verify/,
      );
    }
  });

  test.each([
    ["Never commit without running `npm run verify`.", "commit"],
    ["Never run `git commit` without running `npm run verify`.", "commit"],
    ["Do not push without running the tests.", "push"],
    ["Never run `git push` without the checks.", "push"],
    ["Never open a pull request without `npm run verify`.", "pr create"],
    ["Sempre rode `npm run verify` antes de abrir um PR.", "pr create"],
    ["All tests must pass before committing.", "commit"],
    ["Run the usual checks before pushing.", "push"],
    ["Run the linter before committing, and fix what it may report.", "commit"],
    ["Always run the tests before committing, and never skip them.", "commit"],
    ["Always check your work with `npm run verify` before pushing.", "push"],
    ["If you changed code, `npm run verify` must pass before pushing.", "push"],
    ["Make sure that `npm run verify` passes before pushing.", "push"],
  ])("never for %j, which has it run", async (text, moment) => {
    const { plan } = await asked(text);
    expect(plan({ commands: ["npm run verify"] }).notes[0]).toMatch(
      new RegExp(`^The hook runs .*verify.* before .*${moment}`),
    );
  });

  test.each(["Never run `make wipe`.", "Never run `make wipe`. It destroys the data."])(
    "for %j, which asks for nothing, with no more questions",
    async (text) => {
      const { plan, questions } = await asked(text);
      const answers = { commands: ["make wipe-all"], mechanism: "hook" };
      expect(questions(answers).map(({ key }) => key)).not.toContain("as");
      expect(plan(answers).notes[0]).toMatch(/^The hook blocks `make wipe-all`/);
    },
  );

  /** The selection starts with the text, and takes that many lines. */
  async function planFor(text, command, lines = 0) {
    const analysis = await analyse({ "CLAUDE.md": text });
    const span = { start: 0, end: text.split("\n").slice(0, lines).join("\n").length };
    return analysis.planRefactor("enforce", { path: at("CLAUDE.md"), span }, { commands: [command] });
  }

  test.each([
    ["- Never run `npm install`.\n- Always run `make check` first.", "make check", 2],
    ["- Never run `npm install`.\n- Always verify your work.", "make ci", 2],
    ["- Never run `npm install`.\n  - Always verify your work.", "make ci", 0],
    ["- Never run `pytest`.\n  - Use `uv run pytest`.", "uv run pytest", 0],
    ["- Never run `npm install`.\n- This is a pnpm project.", "pnpm install", 0],
    ["Never run `git push` without running the tests.", "gh pr merge", 0],
    ["Never run `npm publish`. Releases go through the release script.", "./release.sh", 0],
    ["- Never run `make wipe`.\n- Always verify your work.", "make ci", 2],
    ["- Never run `make wipe`.\n  - Always verify your work.", "make ci", 0],
    ["Never run `make wipe`. The reset target is safer.", "make reset", 0],
    ["No force pushes to main.", "git push", 0],
    ["Never run `git stash drop`.", "git stash", 0],
    ["- Never run `npm install`, use pnpm.", "pnpm install", 0],
    ["Never run `npm install`.\n\n## Checks\n\nRun `make check` first.", "make check", 0],
  ])("not for %j, where other text may ask for %j", (text, command, lines) =>
    expect(planFor(text, command, lines)).rejects.toThrow(refusal(/will not block/, /`--as ban`/)),
  );

  test("for a ban with a condition, which the preview says is dropped", async () => {
    const { notes } = await planFor("Do not run `npm run build` while the dev server is running.", "npm run build");
    expect(notes).toContain(
      "This rule has a condition (“while the dev server is running”), but it would be enforced every time.",
    );
  });

  test("for the ban that it breaks, though a duty is selected too", async () => {
    const text = "- Run `make check` before committing.\n- Never run `npm install`.";
    expect((await planFor(text, "npm install", 2)).notes[0]).toMatch(/^Claude Code will deny .*npm install/);
  });

  test.each([
    ["If you changed code, run the checks before committing.", true],
    ["If you changed code, run `make check` before committing.", true],
    ["Run the tests before pushing, unless only docs changed.", true],
    ["After editing Python files, run the formatter.", true],
    ["Run the tests before committing.", false],
  ])("never for %j, whose hook is said to ignore conditions: %s", async (text, isTold) => {
    const { notes } = await planFor(text, "make check");
    expect(notes[0]).toMatch(/^The hook runs `make check`/);
    expect(notes.some((note) => note.startsWith("The hook runs every time."))).toBe(isTold);
  });

  test("for a ban later in the line, if that is about the same command", async () => {
    const { plan } = await asked("Stage files by name. Never run `git add -A`.");
    expect(plan({}).notes[0]).toMatch(/^The hook blocks `git add -A` in the usual/);
    expect(plan({ commands: ["git add -A", "git add ."] }).notes[0]).toMatch(
      /^The hook blocks `git add -A` and `git add .`/,
    );
  });

  test("in the editor after a question, whose default is no", async () => {
    const { questions } = await asked("Keep the database as it is.");
    const question = questions({ commands: "make wipe" }).at(-1);
    expect(question).toMatchObject({ key: "as", prompt: "What does the rule say about `make wipe`?" });
    expect(() => questions({ commands: "make wipe", as: question.options[0].value })).toThrow("will not block");
    expect(questions({ commands: "make wipe", as: "ban" }).at(-1).key).toBe("settings");
  });

  test("but the user's word alone names no command", async () => {
    const { plan } = await asked("Run `npm test` before committing.");
    expect(() => plan({ as: "ban" })).toThrow(refusal(/Name its command/, /`--command`/));
  });
});

describe("no list gets a secret", () => {
  test.each([
    [`Never run \`git add -A\`. The token is ${TOKEN}.`, "guard"],
    [`password: ${PASSWORD}\n\nNever run \`git add -A\`. It would commit ${PASSWORD}.`, "guard"],
    [`Never edit \`migrations/\`; add a new migration. Log in with ${TOKEN}.`, "keep-files"],
  ])("as its reason: case %#", async (text, hook) => {
    const { json } = await enforced(text);
    expect(json(`${HOOKS}/${hook}.json`).rules[0].reason).toMatch(/^Never .* \[hidden\]\.$/);
  });

  test.each([
    `Never run \`deploy --token ${TOKEN}\`.`,
    `Never run \`deploy\`. Use \`npx deploy --token ${TOKEN}\`.`,
    `Run \`npm test -- --token ${TOKEN}\` before committing.`,
    `Run \`make check KEY=${TOKEN}\` before you finish.`,
    `Run \`make fmt DB=postgres://app:${PASSWORD}@db/a\` after each edit.`,
  ])("in a command, which is refused: case %#", (text) =>
    expect(enforced(text)).rejects.toThrow(/\[hidden\].* holds a secret/),
  );
});
