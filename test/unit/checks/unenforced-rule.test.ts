import { expect, test } from "vitest";
import { unenforcedRule } from "../../../server/src/checks/unenforced-rule";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, findings } = harnessFor(unenforcedRule);

const ABSOLUTE = [
  "Do not ever run `npm publish`.",
  "You must not execute `prisma migrate reset`.",
  "Under no circumstances run `rm -rf`.",
  "Running `terraform apply` is not allowed.",
  "Never touch anything in `vendor/`.",
  "Don't manually change `package-lock.json`.",
  "The `gen/` folder must never be edited by hand.",
  "Never open `.env`; it holds live keys.",
  "Leave `vendor/` alone.",
  "NEVER commit with `--no-verify`.",
  "Always use pnpm, never npm.",
  "Always run `npm run format` after editing a file.",
  "Never force-push.",
  "Do not add or change files under `vendor/`.",
  "Never stage with `git add .`.",
  "Jamais rode `docker compose down -v`.",
  "Não mexa em `vendor/`.",
  "Nunca edite o `package-lock.json` manualmente.",
  "Os arquivos de `gen/` nunca devem ser alterados à mão.",
  "Nunca leia o arquivo `.env`.",
  "É proibido executar `git reset --hard`.",
  "Nunca faça `git push --force`.",
  "严禁执行 `rm -rf`。",
  "绝对不要修改 `vendor/` 里的任何文件。",
  "`gen/` 下的代码是自动生成的，请勿手动编辑。",
  "不得读取 `.env` 文件。",
  "永远不要使用 `git add -A`。",
  "禁止对 `vendor/` 目录做任何改动。",
  "Never, ever run `git reset --hard`.",
  "Do NOT run `npm run db:reset` - it wipes local data.",
  "`git push --force` is strictly forbidden.",
  "Never install packages with `npm install`; this repo uses pnpm.",
  "Don't write to `gen/`.",
  "Files in `vendor/` are off limits.",
  "You may not modify `package-lock.json`.",
  "Never make changes to the `gen` directory.",
  "Do not read the contents of `.env`.",
  "Never delete or edit anything under `db/`.",
  "Run `npx eslint --fix` after every change.",
  "Claude must never execute `kubectl delete`.",
  "Nunca utilize o `yarn` neste projeto.",
  "Não rode `npm run deploy` em hipótese nenhuma.",
  "O diretório `vendor/` é somente leitura.",
  "Jamais modifique nada dentro de `gen/`.",
  "Sempre rode o Prettier depois de editar um arquivo.",
  "Você nunca deve executar `terraform destroy`.",
  "任何时候都不能执行 `git reset --hard`。",
  "不允许改动 `package-lock.json`。",
  "请不要直接编辑 `gen/` 中自动生成的文件。",
  "每次修改文件后都要运行 `npm run lint`。",
  "禁止使用 `sudo`。",
  "切勿查看 `.env` 的内容。",
  "Never run `npm audit fix --force`.",
  "Do not use `git stash`.",
  "Never modify `db/1.sql`.",
  "Don't ever edit the files under `gen/` directly.",
  "`vendor/` must not be touched.",
  "Using `sudo` is prohibited.",
  "Never read `.env` or print its values.",
  "Never call `docker system prune` on this machine.",
  "Never hand-edit `package-lock.json`, regenerate it.",
  "After each edit, run `ruff format`.",
  "Nunca rode `rm -rf`.",
  "Não altere o diretório `gen/`.",
  "Nunca, em hipótese alguma, execute `git push --force`.",
  "Está proibido editar `vendor/`.",
  "Não abra o `.env`.",
  "不要运行 `npm publish`。",
  "禁止手动修改 `package-lock.json` 文件。",
  "`vendor/` 是第三方代码，不要改动。",
  "绝不能执行 `terraform apply`。",
  "请勿使用 `yarn`，统一使用 `pnpm`。",
];

const NOT_ABSOLUTE = [
  "Prefer `pnpm` over `npm`.",
  "Try not to run `npm run e2e`, as it is slow.",
  "Never run `git push` on a Friday.",
  "Don't edit `vendor/` without telling the team.",
  "Never use `console.log`.",
  "Never import from `vendor/`.",
  "Do not change `strict: true` to `false`.",
  "Migrations run at start-up (not `dotnet ef database update`).",
  "A read-only `grep` set it off.",
  "You do not need to run `npm install`.",
  "We don't run `npm audit` in CI.",
  "Never edit a migration in `db/` that has already shipped.",
  "Evite rodar `git rebase`.",
  "Não é preciso rodar `npm install`.",
  "Não edite `vendor/` sem avisar.",
  "尽量不要修改 `vendor/`。",
  "不需要运行 `npm install`。",
  "Never run `npm test` in watch mode.",
  "Don't run `make all` if only the docs changed.",
  "Never put secrets in `gen/`.",
  "Do not run `git push` before the tests pass.",
  "It is best not to edit `vendor/`.",
  "Se a fila estiver cheia, não rode `npm run seed`.",
  "如果服务正在运行，不要执行 `npm run build`。",
  "`db/*.sql` already applied: never edit.",
  "Never edit `gen/` except to fix the header.",
  "Consider not running `npm run e2e`.",
  "Prefira não usar `yarn`.",
  "除非必要，不要修改 `vendor/`。",
];

const TREE = { "vendor/a.js": "", "gen/a.js": "", "db/1.sql": "", "package-lock.json": "{}" };
const inRootFile = (text) => findings({ ...TREE, "CLAUDE.md": `- ${text}\n` });

test.each(ABSOLUTE)("reports %s", async (text) => expect(await inRootFile(text)).toHaveLength(1));

test.each(NOT_ABSOLUTE)("keeps quiet on %s", async (text) => expect(await inRootFile(text)).toEqual([]));

test("a rule that the settings enforce is quiet, and a repeated one is reported once", () =>
  expectFindings(`
    //- .claude/settings.json
    { "permissions": { "deny": ["Bash(git stash *)"] } }
    //- CLAUDE.md
    - Never run \`git stash\`.
    - Never run \`git clean\`.
    //^^^^^^^^^^^^^^^^^^^^^^ unenforced-rule
    - Do not use \`git clean\`.
  `));

test("the items of a checklist are left to the list of rules", async () => {
  expect(await findings({ "CLAUDE.md": "Run `make lint` before committing.\n" })).toHaveLength(1);
  expect(await findings({ "CLAUDE.md": "## Before committing\n\n- `make lint`\n- `make test`\n" })).toEqual([]);
});
