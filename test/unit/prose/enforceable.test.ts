import { expect, test } from "vitest";
import { enforceablesOf } from "../../../server/src/prose/enforceable";
import { parseDocument } from "../../../server/src/syntax/document";

/** The last statement's rules in short. A final "?" means that one is not absolute. */
function read(markdown) {
  const rules = enforceablesOf(parseDocument(markdown).statements().at(-1)).map((rule) => {
    const action = { "forbidden-command": "run", "protected-path": rule.access, "after-edit": "then" }[rule.kind];
    const targets = rule.commands ?? [rule.command ?? [], rule.paths].flat();
    return `${action} ${targets.join(" | ")}${rule.isAbsolute ? "" : " ?"}`;
  });
  return rules.join(", ") || undefined;
}

test.each([
  ["Never edit `dist/` or run `npm publish`.", "edit dist/, run npm publish"],
  ["Revert with the editor, never `git checkout`.", "run git checkout ?"],
  ["Never read `.env` or edit `gen/` or run `git stash`.", "read .env, edit gen/, run git stash"],
  ["Never run `git stash` and never edit `yarn.lock`.", "run git stash, edit yarn.lock"],
  ["Nunca edite `dist/` nem execute `npm publish`.", "edit dist/, run npm publish"],
  ["禁止修改 `dist/` 或运行 `npm publish`。", "edit dist/, run npm publish"],
  ["Never edit `dist/` or run `npm publish` on a Friday.", "edit dist/ ?, run npm publish ?"],
  ["Never edit `dist/` or run `npm publish` unless I ask.", "edit dist/ ?, run npm publish ?"],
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

  ["Never run `git push` unless asked.", "run git push ?"],
  ["Never run `git push` without asking.", "run git push ?"],
  ["Never force push to main on a Friday.", "run git push --force ?"],
  ["In a worktree, never run `git stash`.", "run git stash ?"],
  ["When the server is up:\n- Never run `npm run build`.", "run npm run build ?"],
  ["Avoid `git rebase`.", "run git rebase ?"],
  ["Never run `git push`; use `git push -u origin HEAD`.", "run git push ?"],
  ["Do not change `limits.ts` defaults.", "edit limits.ts ?"],
  ["After changing the pricing model, run `make prices`.", "then make prices ?"],
  ["未经同意，不要运行 `git push`。", "run git push ?"],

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
