import { describe } from "vitest";
import { staleCommand } from "../../../server/src/checks/stale-command";
import { staleFact } from "../../../server/src/checks/stale-fact";
import { stalePath } from "../../../server/src/checks/stale-path";
import { sentenceTests } from "../../support/sentences";

const empty = (list) => Object.fromEntries(list.split(" ").map((path) => [path, ""]));
const PROJECT = {
  ...empty("src/main.ts src/billing/invoice.ts src/patients/list.tsx src/lib/clock.ts src/hooks/useVisit.ts"),
  ...empty("config/app.yml docs/intro.md tests/unit/tax.test.ts scripts/seed.sh pnpm-lock.yaml"),
  "package.json": JSON.stringify({ scripts: { build: "tsc" }, engines: { node: ">=22" }, dependencies: { zod: "4" } }),
  Makefile: "all:\n",
};
const paths = sentenceTests(stalePath, PROJECT);
const commands = sentenceTests(staleCommand, PROJECT);
const facts = sentenceTests(staleFact, PROJECT);

describe("what has ended is something else", () =>
  paths([
    "We no longer use Redux; state is kept in `«src/state/store.ts»`.",
    "Use `«src/lib/fetcher.ts»`; `axios` is no longer allowed.",
    "Não usamos mais Redux; o estado fica em `«src/estado.ts»`.",
    "错误码统一定义在 `«src/lib/codes.ts»`，不再使用魔法数字。",
  ]));

describe("a noun that is also a verb of making", () =>
  paths([
    "Patient records go through `«src/patients/repo.ts»`.",
    "Output formatting: `«src/lib/print.ts»`",
    "Saved searches: `«src/patients/searches.ts»`",
    "日志输出统一走 `«src/lib/logger.ts»`。",
  ]));

describe("a ban that takes the file for granted", () =>
  paths([
    "Do not reimplement `«src/lib/slug.ts»`.",
    "Never remove `«scripts/guard.sh»`.",
    "Do not commit changes to `«config/prod.yml»`.",
    "Do not import from `«src/billing/internal.ts»` directly.",
    "Não duplique as funções de `«src/lib/texto.ts»`.",
    "不要重复实现 `«src/lib/date.ts»` 里的函数。",
  ]));

describe("a title that only names the topic", () =>
  paths(["## Naming\n\nThe rules are in `«docs/naming.md»`.", "## Before committing\n\n- Read `«docs/checklist.md»`"]));

describe("bare names with a sign that they are real", () =>
  paths([
    "The `«nightly.yml»` workflow rebuilds the search index.",
    "### `src/billing/`\n\n- `invoice.ts` totals\n- `«dunning.ts»` reminders",
  ]));

describe("plans and suppositions", () =>
  paths([
    "Once the importer lands it will sit in `src/import/csv.ts`.",
    "A `src/lib/index.ts` barrel would slow the bundler down.",
    "`src/billing/v2/` is where the rewrite is going to land.",
    "Pretendemos mover isso para `src/billing/fiscal.ts`.",
    "后续计划拆分出 `src/report/` 目录。",
    "For a component `Avatar`, the test is `tests/unit/Avatar.test.ts`.",
  ]));

describe("a file whose existence is in question", () =>
  paths([
    "If `config/local.yml` is present, it wins over the defaults.",
    "Check whether `config/tenant.yml` is there before reading it.",
    "The loader looks for `config/tenant.yml` and falls back to the defaults.",
    "Se `config/extra.yml` estiver presente, ele vence.",
    "如果 `config/extra.yml` 存在则优先读取。",
  ]));

describe("any file of a kind", () =>
  paths([
    "Nobody should ever need a `src/globals.ts`.",
    "You may add overrides in a `config/override.yml` of your own.",
    "Good: `src/billing/credit-note.ts`",
    "Certo: `src/billing/nota-fiscal.ts`",
    "正确：`src/hooks/useAuth.ts`",
    "One file per table (`src/db/users.ts`, `src/db/orders.ts`, ...).",
  ]));

describe("placeholders", () =>
  paths([
    "Each report gets a folder: `src/reports/REPORT_NAME/index.ts`.",
    "Pattern: `src/modules/module_name/service.ts`",
    "Use `src/hooks/useThing.ts` as the naming scheme.",
    "Migration files follow `scripts/migrations/20240101_description.sql`.",
    "Tests mirror sources: `src/a/b.ts` has `tests/a/b.test.ts`.",
  ]));

describe("the target of a move, and what a tool makes", () =>
  paths([
    "Rename `src/lib/clock.ts` to `src/lib/time.ts` when you touch it.",
    "Extract shared code to `src/lib/shared.ts` once two callers need it.",
    "Renomeie `src/lib/clock.ts` para `src/lib/relogio.ts`.",
    "把公共逻辑抽到 `src/lib/shared.ts`。",
    "Inside the container the settings are mounted as `config/runtime.yml`.",
    "`pnpm build` puts the bundle in `src/static/bundle.js`.",
    "The codegen step populates `src/gql/`.",
    "`src/routeTree.ts` is built from the pages on every start.",
    "Put throwaway notes in `docs/scratch/`, creating it if needed.",
    "构建后产物位于 `src/static/app.js`。",
  ]));

describe("what is gone or not wanted", () =>
  paths([
    "| Before | After |\n|---|---|\n| `src/time.ts` | `src/lib/clock.ts` |",
    "| Instead of | Use |\n|---|---|\n| `src/lib/dates.ts` | `src/lib/clock.ts` |",
    "~~`src/lib/db.ts`~~ use Prisma.",
    "The old `src/lib/xhr.ts` shim is long dead.",
    "Ignore any mention of `src/server.ts`.",
    "Never put helpers in `src/helpers/`.",
  ]));

describe("another repository", () => paths(["No repositório do aplicativo, o arquivo é `src/telas/Home.tsx`."]));

describe("an article that says that it exists", () =>
  paths(["There is a `«src/lib/retry.ts»` for that.", "Errors reach a `Boundary` (`«src/lib/boundary.ts»`)."]));

describe("a list of files to leave alone", () =>
  paths(["## Do not edit\n\n- `«src/lib/vendor.ts»`", "禁止修改：\n\n- `«src/lib/vendor.ts»`"]));

describe("words of plans and conditions that are neither", () =>
  paths(["Pricing has one home: `«src/billing/prices.ts»`.", "订阅计划定义在 `«src/billing/plans.ts»`。"]));

describe("another codebase, or an earlier one", () =>
  paths([
    "The Android client has the same logic in `app/src/main/Totals.kt`.",
    "Earlier versions read `config/legacy.yml`.",
    "`config/prod.yml` 由运维下发，不在仓库里。",
  ]));

describe("a folder that could be a branch", () => paths(["Decisions are recorded in `«docs/decisions»`."]));

describe("a path into a sibling package", () =>
  paths(["Types come from `«../api/src/contracts.ts»`."], empty("apps/api/src/routes/pay.ts"), "apps/web/CLAUDE.md"));

describe("a long shortened path", () =>
  paths(["Tabs: `«chart/tabs/allergies/»`"], empty("src/patients/chart/tabs/visits/index.tsx")));

describe("a dependency beside a folder of its name", () =>
  paths(["Import `zod/mini`, wrap with `pkg/errors`, and retry with `«pkg/backoff»`."], {
    ...empty("zod/schemas/visit.ts pkg/geo/point.go"),
    "go.mod": "module clinic\n\nrequire github.com/pkg/errors v0.9.1\n",
  }));

describe("commands", () =>
  commands([
    "| Command | Note |\n|---|---|\n| `pnpm build` | zips from `bundle/` |\n| `pnpm run «lint»` | |",
    "Run `pnpm run «icons»` if needed.",
    "In the infrastructure repository, run `make plan`.",
    "```text\nmake sure the tests pass\njust kidding\n```",
    "`pnpm run typecheck` isn't defined here.",
    "We should add `pnpm run e2e` some day.",
    "You might expect `make test`, but we use pnpm.",
    "Replace `pnpm run TASK` with the real one.",
    "If a package defines it, run `pnpm run bench`.",
  ]));

describe("facts", () =>
  facts([
    "This is a «Yarn» monorepo.",
    "Use «bun», not npm.",
    "«Node 版本固定为 18»。",
    "This is a «Node 18» project.",
    "CI also checks Node 20.",
    "`npm install` will corrupt the lock file.",
    "Running `yarn install` here breaks the workspace.",
    "用 npm 安装会破坏锁文件。",
    "Rodar `npm install` quebra o lockfile.",
  ]));
