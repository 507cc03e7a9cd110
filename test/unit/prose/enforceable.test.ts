import { expect, test } from "vitest";
import { enforceablesOf, isFirm } from "../../../server/src/prose/enforceable";
import { allStatementsIn } from "../../../server/src/refactors/enforcement/rules-at";
import { parseDocument } from "../../../server/src/syntax/document";

function inShort(rule) {
  const actions = {
    "forbidden-command": "run",
    "protected-path": rule.access,
    "after-edit": "then",
    check: rule.before,
  };
  const targets = [rule.command ?? [], rule.commands ?? [], rule.tasks ?? [], rule.paths ?? []].flat();
  return `${actions[rule.kind] ?? rule.kind} ${targets.join(" | ")}`;
}

/** The last statement's rules in short. A final "?" means that one is not absolute. */
function read(markdown) {
  const rules = enforceablesOf(parseDocument(markdown).statements().at(-1));
  return rules.map((rule) => `${inShort(rule)}${rule.isAbsolute ? "" : " ?"}`).join(", ") || undefined;
}

/** The firm rules of the whole text, each with the words that qualify it. */
function listed(markdown) {
  const rules = allStatementsIn(parseDocument(markdown)).flatMap(enforceablesOf).filter(isFirm);
  return rules.map((rule) => inShort(rule) + (rule.isAbsolute ? "" : ` (${rule.qualifier})`)).join(", ");
}

function expectListed(markdown, expected) {
  expect(listed(markdown)).toBe(expected);
  expect(listed(markdown.replaceAll("\n", "\r\n"))).toBe(expected);
}

test.each([
  ["Never edit `dist/` or run `npm publish`.", "edit dist/, run npm publish"],
  ['Never "just now" or "make it so"; give the time.', undefined],
  ['Never "git stash".', "run git stash"],
  ['Never run "just deploy".', "run just deploy"],
  ["Revert with the editor, never `git checkout`.", "run git checkout ?"],
  ["Never read `.env` or edit `gen/` or run `git stash`.", "read .env, edit gen/, run git stash"],
  ["Never run `git stash` and never edit `yarn.lock`.", "run git stash, edit yarn.lock"],
  ["Nunca edite `dist/` nem execute `npm publish`.", "edit dist/, run npm publish"],
  ["禁止修改 `dist/` 或运行 `npm publish`。", "edit dist/, run npm publish"],
  ["Never edit `dist/` or run `npm publish` on a Friday.", "edit dist/ ?, run npm publish ?"],
  ["Never edit `dist/` or run `npm publish` unless I ask.", "ask npm publish | dist/"],
  ["Never edit `dist/` and run `npm run build` instead.", "edit dist/"],
  ["Never edit `dist/`, or run `npm run build` afterwards.", "edit dist/"],
  ["Never run `git stash`, never edit `gen/`, never read `.env`.", "run git stash, edit gen/, read .env"],
  ["Do not edit `dist/` because the tests do not run `npm run build`.", "edit dist/, run npm run build ?"],
  ["Do not add `src/` modules that never read `.env`.", "read .env ?"],
  ["Never run `git stash`, the tests never read `.env`.", "run git stash, read .env ?"],
  ["Never edit `dist/`, and subagents must not run `npm test`.", "edit dist/, run npm test ?"],
  ["Never edit `package.json` and forget the lockfile.", "edit package.json ?"],
  ["Never run `git stash` or edit `package.json` and forget the lockfile.", "run git stash, edit package.json ?"],
  ["Never edit `dist/` or run `npm publish`; on Fridays only.", "edit dist/ ?, run npm publish ?"],
])("two verbs: %s", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ["Never run `git add -A`.", "run git add -A"],
  [
    "**NEVER** use `git add -A`, `git add .` or `git commit -a` — stage by name.",
    "run git add -A | git add . | git commit -a",
  ],
  ["Use `pnpm`, never `npm` or `yarn`.", "run npm | yarn"],
  ["Never use `npm install`, use `pnpm add`.", "run npm install"],
  ["Do not run `./reset.sh` because it empties the shared database.", "run ./reset.sh"],
  ["Never run git reset --hard.", "run git reset --hard"],
  ["`.api` files are generated, never hand-edited.", "edit *.api"],
  ["Never read `.env` files.", "read .env"],
  ["Don't force-push.", "run git push --force"],
  ["Never pass `--no-verify`.", "run git commit --no-verify | git push --no-verify"],
  ["`terraform destroy` is forbidden.", "run terraform destroy"],
  ["`make wipe` must never be run.", "run make wipe"],
  ["Don't:\n- run `docker system prune`", "run docker system prune"],
  ["## Forbidden commands\n- `rm -rf`", "run rm -rf"],
  ["Nunca execute o comando `git clean -fd`.", "run git clean -fd"],
  ["É proibido usar `yarn`.", "run yarn"],
  ["禁止运行 `git push --force`。", "run git push --force"],
  ["使用 `pnpm`，不要使用 `npm`。", "run npm"],

  ["Never edit `migrations/`.", "edit migrations/"],
  ["Do not hand-edit generated files in `gen/` or `api/stubs/`.", "edit gen/ | api/stubs/"],
  ["Files under `vendor/` must not be modified.", "edit vendor/"],
  ["`dist/` is made by the bundler; never edit it by hand.", "edit dist/"],
  ["`third_party/` is read-only.", "edit third_party/"],
  ["Never edit these files:\n- `schema.lock`", "edit schema.lock"],
  ["Never read or edit `.env`.", "read .env"],
  ["Não altere os arquivos da pasta `legado/`.", "edit legado/"],
  ["A pasta `gerado/` não deve ser editada.", "edit gerado/"],
  ["不要手动修改 `dist/` 目录下的文件。", "edit dist/"],
  ["`vendor/` 目录禁止修改。", "edit vendor/"],

  ["Run Prettier after each edit.", "then prettier"],
  ["After editing `*.py` files, always run `ruff format`.", "then ruff format | *.py"],
  ["Rode `npm run lint` após cada alteração.", "then npm run lint"],
  ["每次修改后运行 `cargo fmt`。", "then cargo fmt"],

  ["Never run `git push` unless asked.", "ask git push"],
  ["Never run `git push` without asking.", "ask git push"],
  ["Never force push to main on a Friday.", "run git push --force ?"],
  ["In a worktree, never run `git stash`.", "run git stash ?"],
  ["When the server is up:\n- Never run `npm run build`.", "run npm run build ?"],
  ["Avoid `git rebase`.", "run git rebase ?"],
  ["Never run `git push`; use `git push -u origin HEAD`.", "run git push ?"],
  ["Do not change `limits.ts` defaults.", "edit limits.ts ?"],
  ["After changing the pricing model, run `make prices`.", "then make prices ?"],
  ["未经同意，不要运行 `git push`。", "ask git push"],

  ["Never use `any`.", undefined],
  ["Do not call `process.exit()`.", undefined],
  ["Prefer `git switch` to `git checkout`.", undefined],
  ["Don't forget to run `npm test`.", undefined],
  ["Never commit `.env`.", undefined],
  ["Do:\n- run `npm test`", undefined],
  ["The linter does not read `.gitignore`.", undefined],
  ["`make docs` is not run.", undefined],
  ["O cache fica no `tmp/`.", undefined],
  ["Rode os testes no `docker compose`.", undefined],
  ["No `npm install` is needed.", undefined],
  ["分别运行 `npm test`。", undefined],
  ["Führe niemals `git push` aus.", undefined],
])("%s", (markdown, expected) => expect(read(markdown)).toBe(expected));

test.each([
  ["Estagie arquivo por arquivo e nunca use git add -A", "run git add -A"],
  ["Cherry-pick with care and never use `git stash`.", "run git stash"],
  ["分批处理，不要使用 git add -A", "run git add -A"],
  ["Never use the `--force` flag with `git push`.", "run git push --force"],
  ["Never run `reset --hard`.", "run git reset --hard"],
  ["Never bypass the pre-commit hooks.", "run git commit --no-verify | git push --no-verify"],
  ["Push to `develop` and never to `main`.", "run git push"],
  ["Never push directly to `live-docs`.", "run git push"],
  ["## Never run (it loses work)\n- `git stash`", "run git stash"],
  ["不要在根目录运行 `make dev`", "run make dev (在根目录)"],
  ["Do not touch `gen/` — the links automatically follow.", "edit gen/"],
  ["Never push to `main`; never run `git stash`.", "run git push, run git stash"],
  ["Never amend commits.", "run git commit --amend"],
  ["Do not start the preview server (`npm run preview`); I run it myself.", "run npm run preview"],
  ["Never run destructive commands: `make wipe`, `git clean -f`.", "run make wipe | git clean -f"],
  ["Never edit generated files like `routes.gen.ts`.", "edit routes.gen.ts"],
  ["Use `bun install` instead of `npm install` or `yarn install`.", "run npm install | yarn install"],
  ["**pnpm only** — no npm or yarn.", "run npm | yarn"],
  ["Never edit `Design Assets/`.", "edit Design Assets/"],
  ["`dist/` is generated. Do not edit it.", "edit dist/"],
  ["`api.ts` is generated from `api.yaml`. Never edit it by hand; run `pnpm gen`.", "edit api.ts"],
  ["Generated files (do not edit):\n- `gen/` - from the protos", "edit gen/"],
  ["## Forbidden git commands\n- `git clean -fd` (use `git stash` instead)", "run git clean -fd"],
  ["## Don't\n- Run `npm i`. Use `pnpm i`.", "run npm i"],
  ["Claude must never:\n- run `git commit`", "run git commit"],
  ["Never run:\n```sh\ngit push -f\ngit reset --hard # loses work\n```", "run git push -f | git reset --hard"],
  ["Do not use root `tsc --noEmit`.", "run tsc --noEmit (root)"],
  ["Never run `make seed` in production.", "run make seed (in production)"],
  ["Never push to `main` on a Friday.", "run git push (Friday)"],
  ["## Subagents must:\n- Never run `git commit`", "run git commit (Subagents)"],
  ["Subagents must never:\n- run `git commit`", "run git commit (Subagents)"],
  ["The release bot must:\n- Never run `git commit`", "run git commit (The release bot)"],
  ["**Subagents**: never run `git commit`", "run git commit (Subagents)"],
  ["Never run `git push origin <branch>`.", "run git push origin <branch> (<branch>)"],
  ["Never run `rm -rf <dir>`.", "run rm -rf <dir> (<dir>)"],
  ["Never edit `docs/<name>/`.", "edit docs/<name>/ (<name>)"],
])("a ban: %j", expectListed);

test.each([
  [
    "Run `pytest`, `ruff check src/`, and `mypy src/` before committing.",
    "commit pytest | ruff check src/ | mypy src/",
  ],
  ["Run `npm test` (unit) and `npm run e2e` (browser) before opening a PR.", "pr npm test | npm run e2e"],
  ["Run `make fmt` to format and `make lint` to check before you commit or push.", "commit make fmt | make lint"],
  ["Run the whole suite with `make test` before pushing, to catch slips early.", "push make test"],
  ["Before committing, run `npm run lint` (not `npm run lint:fix`).", "commit npm run lint"],
  ["Ensure `pnpm typecheck` passes before marking the task complete.", "finish pnpm typecheck"],
  ["## Before commit/PR\n- `make lint` reports nothing", "commit make lint"],
  ["`make lint` - before each push", "push make lint"],
  ["Always run prek before PRs.", "pr prek"],
  ["Never commit without running `npm test`.", "commit npm test"],
  ["Never push until `make check` passes.", "push make check"],
  ["Do not skip `npm run build` before commits.", "commit npm run build"],
  [
    "Before committing, do this:\n1. `make build` - it must compile\n2. `make test` or `go test ./...`",
    "commit make build, commit make test",
  ],
  ["## Pre-commit checklist\n- [ ] **Tests pass**: `go test ./...`\n- [ ] No `console.log`", "commit go test ./..."],
  ["Always run these before pushing.\n\n```sh\nuv sync # packages\nuv run pytest\n```", "push uv sync | uv run pytest"],
  [
    "## Before committing\n```sh\nmake lint\ncd web\nnpm test\nnpm run e2e # optional\n```",
    "commit make lint | cd web && npm test",
  ],
  ["```sh\nnpm run dev # starts it\nnpm run lint # run before committing\n```", "commit npm run lint"],
  ["| Command | What |\n|-|-|\n| `pnpm check` | Types (run before committing) |", "commit pnpm check"],
  ["Rode `make ci` antes de abrir um PR.", "pr make ci"],
  ["提交前运行 `npm run lint`、`npm test`", "commit npm run lint | npm test"],
  ["If you change `*.proto` or `buf.yaml`, run `make proto`.", "then make proto | *.proto | buf.yaml"],
  ["修改 `a.proto` 后运行 `make proto`", "then make proto | a.proto"],
  ["After editing Rust, run `cargo test`.", "then cargo test (After editing Rust)"],
  ["Run `yarn lint` before committing JavaScript changes.", "commit yarn lint (before committing JavaScript changes)"],
  ["If you changed the API, run `make docs` before pushing.", "push make docs (If you changed the API)"],
])("a duty: %j", expectListed);

test.each([
  ["Don't commit or push without explicit permission from the user.", "ask git commit | git push"],
  ["## Never\n- Push without asking", "ask git push"],
  ["Never merge a PR without approval.", "ask gh pr merge"],
  ["Only commit when asked.", "ask git commit"],
  ["Never open a pull request unless I tell you to.", "ask gh pr create"],
  ["Ask before editing `package.json` or running `npm publish`.", "ask npm publish | package.json"],
  ["Before running `terraform apply`, ask the user.", "ask terraform apply"],
  ["`terraform apply` requires explicit approval.", "ask terraform apply"],
  ["## Ask first\n- Running `make deploy`\n- Adding packages", "ask make deploy"],
  ["Never run `git push`. Unless I ask.", "ask git push"],
  ["Never push to main without approval.", "ask git push (to main)"],
  ["Nunca faça commit sem pedir.", "ask git commit"],
  ["执行 `git push` 前必须先询问用户。", "ask git push"],
])("asking first: %j", expectListed);

test.each([
  "Do not run `make a` and `make b` in parallel.",
  "Generated from `agents/*.md`. Do not edit.",
  "You shouldn't need to touch `.env.local`.",
  "Restore it, and never `git add` the file.",
  "Never push directly to `upstream`.",
  "## Before committing\n- Run the slow suite (optional): `make slow`",
  "Run the `polish` skill before committing.",
  "Don't just run `npm test`; read its output.",
  "Never run `npm test` before `npm run build`.",
  "Gradle signs the build and must not run `git push`.",
  "`catalog.py` has `Catalog` (immutable).",
  "Never run `vitest` without `--run`.",
  "Never run tests directly (`make test`).",
  "Avoid `git rebase`.",
  "Workers fetch jobs and never run `git commit`.",
  "Do not write business logic in `handlers/`.",
  "Never use anything other than `pnpm`.",
  "`main` - production code, never edit directly",
  "Pick the commands that fit — don't run all four:\n- `make a`",
  "Don't run the tools directly, use these instead:\n- `make test`",
  "## Forbidden commands\n| Use | Instead of |\n|-|-|\n| `pnpm i` | `npm i` |",
  "Never run:\n```sh\nnpm i\n# Correct\npnpm i\n```",
  "The pre-commit hook runs `npm test` before each commit.",
  "CI will run `npm test` before merging.",
  "You don't need to run `npm test` before committing.",
  "## Before committing\n- If the linter fails, run `npm run lint:fix`.",
  "To refresh snapshots after a change, run `make snapshots`.",
  "Run `git status` before committing.",
  "Don't commit `.env` unless I ask.",
  "Don't ask before running `npm test`.",
  "You may run `npm test` without asking.",
  "Ask the user to run `npm run dev`.",
])("no firm rule: %j", (markdown) => expectListed(markdown, ""));

test.each([
  ["BANNED: `pip install`, `@next` syntax", "run pip install"],
  ["Never run `npm publish` unless the build is green.", "run npm publish (unless the build is green)"],
  ["Never run `git push` unless the tests pass.", "push test"],
  ["Don't commit unless `make check` passes.", "commit make check"],
  ["Don't commit unless it is a release.", ""],
  ["Use `make test` for unit tests. Never use `go test` for those.", "run go test (for those)"],
])("a ban with words after it: %j", expectListed);

const CHECKS = "```sh\nmake lint\nmake test\nmake bench # optional\n```\n\n";

test.each([
  [`${CHECKS}Both must pass before you push.`, "push make lint | make test"],
  [`${CHECKS}Run these checks before committing.`, "commit make lint | make test"],
  [`${CHECKS}All tests must pass before committing.`, "commit test"],
  [`${CHECKS}CI runs these before merging.`, ""],
  [`${CHECKS}Don't run these before committing.`, ""],
  [`${CHECKS}All must pass before committing.\n\n- Links\n- Spelling`, ""],
  ["Ask before starting the worker. Worker: `make worker`. Tests: `make test`.", "ask make worker"],
  ["Ask before starting the worker. Check the worker: `make status`.", ""],
])("commands beside the sentence: %j", expectListed);
