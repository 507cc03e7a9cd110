import { expect, test } from "vitest";
import { unscopedRule } from "../../../server/src/checks/unscoped-rule";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, findings } = harnessFor(unscopedRule);

const TREE = Object.fromEntries(
  [
    ...[
      "apps/mobile/App.tsx",
      "apps/mobile/screens/Home.tsx",
      "apps/web/main.ts",
      "infra/main.tf",
      "infra/modules/db.tf",
    ],
    ...["services/billing/tax.py", "services/billing/invoice.py", "services/search/index.go", "db/migrations/1.sql"],
    ...[
      "src/api/orders.ts",
      "src/api/users.ts",
      "src/components/Button.tsx",
      "frontend/app.vue",
      "frontend/store/cart.js",
    ],
    ...["docs/guide.md", "docs/style.md", "tests/performance/load.ts", "tests/e2e/login.ts", "tests/e2e/pages.ts"],
  ].map((path) => [path, ""]),
);

/** A title, then the items of a list. */
const ABOUT_ONE_PART = [
  "Mobile app | Screens live in `apps/mobile/screens/`. | `apps/mobile/App.tsx` owns navigation. | Touch targets are 44 points. | Lists are virtualised.",
  "Working in `infra/` | State is remote. | Each module has one owner. | Names carry the region.",
  "Invoicing | `services/billing/tax.py` rounds once. | `services/billing/invoice.py` numbers by year. | Credit notes name their invoice. | Amounts are integers.",
  "API handlers | Each file in `src/api/` exports one router. | Bodies are validated first. | Errors carry a code. | Lists are paginated.",
  "Python | Functions have type hints. | Paths are `Path` objects. | Data classes are frozen.",
  "Frontend | Stores hold no derived data. | Each view has a skeleton. | Forms validate on blur.",
  "End-to-end tests | Specs go in `tests/e2e/`. | Selectors come from `tests/e2e/pages.ts`. | Each spec makes its own user. | No fixed waits.",
  "Cobrança | Os impostos ficam em `services/billing/tax.py`. | As notas saem de `services/billing/invoice.py`. | Valores são inteiros. | O estorno cita a nota.",
  "Componentes (`src/components`) | Um componente por arquivo. | As propriedades têm tipo. | Sem estado global.",
  "前端（`frontend/`） | 状态放在仓库里。 | 页面都有骨架屏。 | 表单失焦时校验。",
  "搜索服务 | 索引按租户拆分。 | `services/search/index.go` 负责重建索引。 | `services/search/` 不直接访问订单库。 | 查询有超时。",
  "Billing service | Everything under `services/billing/` uses integer cents. | Invoices are immutable. | Tax is rounded once. | Refunds name their invoice.",
  "Terraform | Variables have descriptions. | Modules are pinned. | State is remote.",
  "Rules for `src/components/*.tsx` | One component a file. | Props are typed. | No inline styles.",
  "Database migrations | New files in `db/migrations/` take the next number. | Each has a down step. | Columns start nullable. | Indexes are built concurrently.",
  "Aplicativo móvel | As telas ficam em `apps/mobile/screens/`. | A navegação está em `apps/mobile/App.tsx`. | Os toques têm 44 pontos. | As listas são virtualizadas.",
  "Regras da API | Cada arquivo de `src/api/` exporta um roteador. | O corpo é validado antes. | Os erros têm código.",
  "计费模块 | `services/billing/` 下的金额一律用整数。 | 税额只在 `services/billing/tax.py` 中计算。 | 发票不可修改。 | 退款关联发票。",
  "services/search 目录 | 索引按租户拆分。 | 查询有超时。 | 重建在夜间进行。",
  "Web app (`apps/web/`) | Routes are lazy. | Forms validate on blur. | Dates use the shop's zone.",
  "Components | Put each in `src/components/`. | Follow `src/components/Button.tsx`. | Props are typed. | No inline styles.",
  "Serviço de busca | O índice é montado por `services/search/index.go`. | Nada em `services/search/` lê pedidos. | As consultas têm prazo.",
  "SQL style | Keywords are upper case. | Each table has a key. | Joins are explicit.",
];

const ABOUT_MORE = [
  // Where code belongs must be known in the folders where it does not.
  "数据库迁移 | 迁移文件放在 `db/migrations/`。 | 参照 `db/migrations/1.sql` 编写。 | 新列默认可空。 | 大索引并发创建。",
  "Infrastructure | All Terraform is in `infra/`. | Shared pieces go in `infra/modules/`. | State is remote. | Names carry the region.",
  "移动端 | 页面放在 `apps/mobile/screens/`。 | 导航在 `apps/mobile/App.tsx` 中配置。 | 点击区域不小于 44。 | 长列表要虚拟化。",

  "Boundaries | `apps/web/` calls `src/api/`. | `services/billing/` reads `db/migrations/`. | Nothing calls `infra/`.",
  "Gotchas | `src/api/orders.ts` caches. | `src/components/Button.tsx` debounces. | Clocks are injected.",
  "Performance | Batch tool calls. | Cache what is read twice. | Measure first.",
  "Docs | `docs/guide.md` explains the domain. | `docs/style.md` lists the terms. | Read both early.",
  "Testing | Each fix comes with a test. | Test behaviour. | Keep them independent.",
  "Working in `infra/` | State is remote.",
  "Working in `infra/` | State is remote. | Names carry the region. | Never deploy on a Friday.",
  "Search habits | Look in the tree first. | Quote what you find. | Stop at three hits.",
  "Markdown conversion | Headings map to levels. | Tables keep their alignment. | Images are uploaded.",
];

function projectWith(row, path = "CLAUDE.md") {
  const [title, ...items] = row.split(" | ");
  return {
    ...TREE,
    [path]: `# Shop\n- Prices are in cents.\n\n## ${title}\n${items.map((item) => `- ${item}\n`).join("")}`,
  };
}

test.each(ABOUT_ONE_PART)("reports %s", async (row) => expect(await findings(projectWith(row))).toHaveLength(1));

test.each(ABOUT_MORE)("keeps quiet on %s", async (row) => expect(await findings(projectWith(row))).toEqual([]));

test("a file that loads on demand is scoped already", async () =>
  expect(await findings(projectWith(ABOUT_ONE_PART[0], "apps/CLAUDE.md"))).toEqual([]));

test("only the outermost section is reported", () =>
  expectFindings(`
    //- infra/modules/db.tf
    //- web/app.ts
    //- CLAUDE.md
    - Prices are in cents.

    ## In \`infra/\`
    //<^^^^^^^^^^^ unscoped-rule
    ### In \`infra/modules/\`
    - State is remote.
    - Each module has one owner.
    - Names carry the region.
  `));

test("a rule that is about one part as a whole is offered paths, unless it has tried to name some", async () => {
  const rule = "# In `infra/`\n- State is remote.\n- Each module has one owner.\n- Names carry the region.\n";
  const [finding] = await findings({ ...TREE, ".claude/rules/infra.md": rule });
  expect(finding.fixes).toMatchObject([{ refactor: "scope-rule", answers: { paths: ["infra/**"] } }]);
  expect(await findings({ ...TREE, ".claude/rules/infra.md": `---\nglobs: infra/**\n---\n${rule}` })).toEqual([]);
});
