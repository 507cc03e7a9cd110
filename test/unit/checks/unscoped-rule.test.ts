import { expect, test } from "vitest";
import { unscopedRule } from "../../../server/src/checks/unscoped-rule";
import { harnessFor } from "../../support/check-harness";
import { BALLAST, TINY_BUDGET } from "../../support/texts";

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
  "Working in `infra/` | State is remote. | Each module has one owner. | Names carry the region.",
  "Componentes (`src/components`) | Um componente por arquivo. | As propriedades têm tipo. | Sem estado global.",
  "前端（`frontend/`） | 状态放在仓库里。 | 页面都有骨架屏。 | 表单失焦时校验。",
  "Rules for `src/components/*.tsx` | One component a file. | Props are typed. | No inline styles.",
  "Web app (`apps/web/`) | Routes are lazy. | Forms validate on blur. | Dates use the shop's zone.",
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
  "Test types | Unit tests mock nothing. | Each has one subject.",
  "Structure of `infra/` | State is remote. | Each module has one owner.",
  "Working in `infra/` | State is remote. | Names carry the region. | Never deploy on a Friday.",
  "Search habits | Look in the tree first. | Quote what you find. | Stop at three hits.",
  "Markdown conversion | Headings map to levels. | Tables keep their alignment. | Images are uploaded.",
];

function projectWith(row, path = "CLAUDE.md") {
  const [title, ...items] = row.split(" | ");
  return {
    ...TREE,
    ...TINY_BUDGET,
    [path]: `# Shop\n- Prices are in cents.\n\n## ${title}\n${items.map((item) => `- ${item}\n`).join("")}- ${BALLAST}\n`,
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
    //- .rulelens.json
    ${TINY_BUDGET[".rulelens.json"]}
    //- CLAUDE.md
    - Prices are in cents.

    ## In \`infra/\`
    //<^^^^^^^^^^^ unscoped-rule
    ### In \`infra/modules/\`
    - State is remote.
    - Each module has one owner.
    - Names carry the region, ${BALLAST}.
  `));

test("a rule that is about one part as a whole is offered paths, unless it has tried to name some", async () => {
  const rule = `# In \`infra/\`\n- State is remote.\n- Each module has an owner.\n- Names have the region.\n`;
  const [finding] = await findings({ ...TREE, ...TINY_BUDGET, ".claude/rules/infra.md": rule });
  expect(finding.fixes).toMatchObject([{ refactor: "scope-rule" }]);
  expect(
    await findings({ ...TREE, ...TINY_BUDGET, ".claude/rules/infra.md": `---\nglobs: infra/**\n---\n${rule}` }),
  ).toEqual([]);
});

test("a folder that is most of the project is no one part", async () => {
  const files = projectWith(
    "Working in `infra/` | State is remote. | Each module has an owner. | Names have the region.",
  );
  const more = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`infra/${at}.tf`, ""]));
  expect([await findings(files), await findings({ ...files, ...more })].map(({ length }) => length)).toEqual([1, 0]);
});
