import { expect, test } from "vitest";
import { inferable } from "../../../server/src/checks/inferable";
import { harnessFor } from "../../support/check-harness";
import { TINY_BUDGET } from "../../support/texts";

const { expectFix, findings } = harnessFor(inferable);

const PROJECT = {
  ...TINY_BUDGET,
  "tsconfig.json": "{}",
  "package.json": JSON.stringify({ scripts: { dev: "", build: "", test: "", lint: "", format: "", start: "" } }),
  Makefile: "build:\ntest:\nlint:\nclean:\n",
  justfile: "serve:\nseed:\ncheck:\nship:\n",
  ...Object.fromEntries(["api", "ui", "jobs", "models", "config"].map((name) => [`src/${name}/index.ts`, ""])),
};

const INFERABLE = [
  "```sh\nmake build\nmake test\nmake lint\nmake clean\n```",
  "## Layout\n- `src/api/` - API routes\n- `src/ui/` - components\n- `src/jobs/` - background jobs\n- `src/models/` - data models\n- `src/config/` - configuration",
  "## 目录结构\n```\nsrc/\n  api/   # 接口\n  ui/    # 界面\n  jobs/  # 任务\n  models/ # 模型\n```",
  "## Pastas\n- src/api: rotas\n- src/ui: telas\n- src/jobs: tarefas\n- src/models: modelos\n- src/config: configuração",
  "## Files\n- `src/api/index.ts` contains the API.\n- `src/ui/index.ts` contains the UI.\n- `src/jobs/index.ts` contains the jobs.\n- `src/models/index.ts` contains the models.",
  "## Comandos\n| Comando | O que faz |\n|---|---|\n| `pnpm dev` | Inicia o servidor |\n| `pnpm build` | Gera o build |\n| `pnpm test` | Roda os testes |\n| `pnpm lint` | Roda o linter |",
  "## 常用命令\n- `npm run dev`：启动开发服务器\n- `npm run build`：构建\n- `npm test`：运行测试\n- `npm run lint`：代码检查",
  "## Recent changes\n- Added the coupon module\n- Fixed the basket count\n- Upgraded the payment gateway",
  "## Changelog\n### v1.2.0\n- Wish lists\n### v1.1.0\n- Gift cards",
  "## Histórico\n- Em 2022 trocamos o Express pelo Fastify.\n- Em 2023 o painel foi reescrito em React.",
  "## Notes\n- 2024-01-10: moved to Postgres\n- 2024-03-02: added search\n- 2024-05-19: removed the old admin",
  "## 项目历史\n项目于 2021 年启动。2022 年从单体拆分为三个服务。",
  "## Project structure\n```text\n.\n├── package.json\n├── tsconfig.json\n└── src\n    ├── api\n    ├── ui\n    └── jobs\n```",
  "## Where things are\n- The API is in `src/api/`.\n- Components are in `src/ui/`.\n- Jobs are in `src/jobs/`.\n- Models are in `src/models/`.",
  "## 项目结构\n| 目录 | 说明 |\n|---|---|\n| `src/api` | 接口层 |\n| `src/ui` | 界面组件 |\n| `src/jobs` | 定时任务 |\n| `src/models` | 数据模型 |",
  "## Available scripts\n- `yarn dev` runs the dev server\n- `yarn build` builds for production\n- `yarn test` runs the tests\n- `yarn lint` lints the code\n- `yarn format` formats it",
  "## Scripts\n- `dev`: servidor local\n- `build`: compila\n- `test`: testes\n- `lint`: análise",
  "## Version history\n- v2.0: new checkout\n- v1.5: coupons\n- v1.0: first release",
  "## Registro de alterações\n- 10/01/2025: cupons\n- 02/03/2025: busca\n- 15/04/2025: novo painel",
  "## What we did last sprint\n- Added wish lists\n- Fixed the tax rounding\n- Removed the old banner",
  "## Repository layout\n```\nsrc/api/      REST handlers\nsrc/ui/       React components\nsrc/jobs/     Scheduled jobs\nsrc/models/   Database models\n```",
  "## Estrutura\n- `src/`\n  - `api/`\n  - `ui/`\n  - `jobs/`\n  - `models/`",
  "## 脚本\n```bash\npnpm install\npnpm dev     # 开发\npnpm build   # 打包\npnpm test    # 测试\npnpm format  # 格式化\n```",
  "## Change log\n| Date | Change |\n|---|---|\n| 2024-02-01 | Search |\n| 2024-06-11 | Coupons |\n| 2025-01-05 | New checkout |",
  "## Project history\nThe shop began in 2019 as a PHP monolith. It was rewritten in Node in 2021. The mobile app followed a year later.",
  "## Mudanças recentes\n- Adicionado o módulo de cupons\n- Corrigido o cálculo do frete\n- Removida a página antiga",
  "## 版本历史\n- v1.2：支持优惠券\n- v1.1：支持搜索\n- v1.0：首次发布",
];

const INFORMATIVE = [
  "```sh\nmake build\nmake test\nmake lint\nmake ship\n```",
  "## Layout\n- `src/api/` - never imports the UI\n- `src/ui/` - components\n- `src/jobs/` - jobs\n- `src/models/` - models\n- `src/config/` - configuration",
  "## Layout of a new plugin\n```\nsrc/\n  api/\n  ui/\n  jobs/\n  models/\n```",
  "## Layout\n```\nold/\n  one/\n  two/\n  three/\n  four/\n```",
  "## Commands\n```sh\nnpm run dev\nnpm run build\nnpm test # needs Docker\nnpm run lint\n```",
  "Before a push:\n```sh\nnpm run format\nnpm run build\nnpm test\nnpm run lint\n```",
  "## Commands\n```sh\nnpm run dev\nnpm run build\n```",
  "## Changelog\n- Add an entry for each change that users can see.\n- Never edit a released entry.",
  "## Histórico\n- O histórico de pedidos é paginado.\n- Cada linha mostra o total.",
  "## Deadlines\n- 2026-01-10: freeze\n- 2026-02-01: audit\n- 2026-03-01: launch party",
  "## Who depends on whom\n```\nmodels\n├── api\n├── jobs\n└── ui\n```",
  "## Entry points\n- `@shop/api`\n- `@shop/ui`\n- `@shop/jobs`\n- `@shop/models`",
];

const inProject = (text) => findings({ ...PROJECT, "CLAUDE.md": `# Shop\n\n${text}\n` });

test.each(INFERABLE)("reports %j", async (text) => expect(await inProject(text)).toHaveLength(1));

test.each(INFORMATIVE)("keeps quiet on %j", async (text) => expect(await inProject(text)).toEqual([]));

test("a change log is removed or commented out with its heading", async () => {
  const log = "## Changelog\r\n- Added search\r\n- Fixed the basket";
  const files = { ...TINY_BUDGET, "CLAUDE.md": `- One.\r\n\r\n${log}\r\n\r\n## Money\r\n- Two.\r\n` };
  await expectFix(files, "Remove", { "CLAUDE.md": "- One.\r\n\r\n## Money\r\n- Two.\r\n" });
  await expectFix(files, "comment", { "CLAUDE.md": files["CLAUDE.md"].replace(log, `<!--\r\n${log}\r\n-->`) });
});

test("text that would end a comment early is not offered one", async () => {
  const [finding] = await inProject("## Changelog\n- Added A --> B\n- Fixed the basket");
  expect(finding.fixes.map(({ title }) => title)).toEqual(["Remove it"]);
});
