import { expect, test } from "vitest";
import { inferable } from "../../../server/src/checks/inferable";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, expectFix, findings } = harnessFor(inferable);

const PROJECT = {
  "tsconfig.json": '{ "extends": "./config/base", /* ours */ "compilerOptions": { "target": "ES2022", }, }',
  "config/base.json": '{ "compilerOptions": { "strict": true, "noImplicitAny": true, "noUnusedLocals": true } }',
  ".prettierrc": "singleQuote: true\nsemi: false\nprintWidth: 100\ntrailingComma: all\n",
  ".editorconfig":
    "[*]\nindent_style = space\nindent_size = 2\nend_of_line = lf\ninsert_final_newline = true\ncharset = utf-8\n",
  "package.json": JSON.stringify({ scripts: { dev: "", build: "", test: "", lint: "", format: "", start: "" } }),
  Makefile: "build:\ntest:\nlint:\nclean:\n",
  justfile: "serve:\nseed:\ncheck:\nship:\n",
  ...Object.fromEntries(["api", "ui", "jobs", "models", "config"].map((name) => [`src/${name}/index.ts`, ""])),
};

const INFERABLE = [
  "Unused locals are errors (`noUnusedLocals`).",
  "```sh\nmake build\nmake test\nmake lint\nmake clean\n```",
  "- `just serve`\n- `just seed`\n- `just check`\n- `just ship`",
  "- We use TypeScript in strict mode.",
  "- Indent with two spaces.",
  "- No semicolons.",
  "- Strings use single quotes, not double quotes.",
  "- Lines are at most 100 characters long.",
  "- Prettier: single quotes, no semicolons, trailing commas.",
  "- 2-space indentation",
  "- Use spaces rather than tabs.",
  "- `noImplicitAny` is enabled.",
  "- The compile target is ES2022.",
  "- Files end with a newline.",
  "- Use LF line endings.",
  "- **Quotes**: single",
  "- Keep lines under 100 columns.",
  '- The tsconfig has `"strict": true`.',
  "- Use aspas simples.",
  "- Não use ponto e vírgula.",
  "- A indentação é de 2 espaços.",
  "- O modo estrito do TypeScript está ativado.",
  "- As linhas têm no máximo 100 caracteres.",
  "- 使用单引号。",
  "- 缩进为 2 个空格。",
  "- 语句末尾不加分号。",
  "- TypeScript 已开启 strict 模式。",
  "- 每行不超过 100 个字符。",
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
  "- In 2023 we migrated from Webpack to Vite.",
  "- This service was originally written in Ruby.",
  "- O projeto começou como um script de planilha.",
  "- 本项目最初使用 Vue 2 开发。",
  "## 项目历史\n项目于 2021 年启动。2022 年从单体拆分为三个服务。",
  "- This project has TypeScript's strict mode turned on.",
  "- Code is indented with 2 spaces.",
  "- Do not put semicolons at the end of statements.",
  "- Maximum line width: 100",
  "- Always add trailing commas.",
  "- Prettier is configured with single quotes and a print width of 100.",
  "- Use single quotes for string literals (see `.prettierrc`).",
  "- All files are UTF-8.",
  "- Indente com dois espaços.",
  "- O projeto usa TypeScript em modo strict.",
  "- Sem ponto e vírgula no fim das linhas.",
  "- Strings sempre entre aspas simples.",
  "- 字符串统一使用单引号，不加分号。",
  "- 使用两个空格缩进。",
  "- 项目启用了 TypeScript 严格模式。",
  "- 换行符使用 LF。",
  "## Project structure\n```text\n.\n├── package.json\n├── tsconfig.json\n└── src\n    ├── api\n    ├── ui\n    └── jobs\n```",
  "## Where things are\n- The API is in `src/api/`.\n- Components are in `src/ui/`.\n- Jobs are in `src/jobs/`.\n- Models are in `src/models/`.",
  "## 项目结构\n| 目录 | 说明 |\n|---|---|\n| `src/api` | 接口层 |\n| `src/ui` | 界面组件 |\n| `src/jobs` | 定时任务 |\n| `src/models` | 数据模型 |",
  "## Available scripts\n- `yarn dev` runs the dev server\n- `yarn build` builds for production\n- `yarn test` runs the tests\n- `yarn lint` lints the code\n- `yarn format` formats it",
  "## Scripts\n- `dev`: servidor local\n- `build`: compila\n- `test`: testes\n- `lint`: análise",
  "## Version history\n- v2.0: new checkout\n- v1.5: coupons\n- v1.0: first release",
  "## Registro de alterações\n- 10/01/2025: cupons\n- 02/03/2025: busca\n- 15/04/2025: novo painel",
  "## What we did last sprint\n- Added wish lists\n- Fixed the tax rounding\n- Removed the old banner",
  "- The team switched from MySQL to Postgres in 2022.",
  "- Em março de 2024 o serviço foi movido para a AWS.",
  "- 2023 年我们把构建工具从 Webpack 换成了 Vite。",
  "- TypeScript is configured in strict mode.",
  "- Use 2 spaces for indentation.",
  "- We don't use semicolons.",
  "- Prefer single quotes over double quotes.",
  "- Wrap lines at 100 characters.",
  "- Formatting: 2 spaces, single quotes, no semicolons.",
  "- `strict` is set to `true` in `tsconfig.json`.",
  "- Every file must end with a final newline.",
  "- Use 2 espaços para indentação.",
  "- O TypeScript roda em modo estrito.",
  "- Limite de 100 colunas por linha.",
  "- Prefira aspas simples às duplas.",
  "- 代码缩进使用 2 个空格。",
  "- 不使用分号。",
  "- 行宽限制为 100。",
  "- tsconfig 中开启了 `strict`。",
  "## Repository layout\n```\nsrc/api/      REST handlers\nsrc/ui/       React components\nsrc/jobs/     Scheduled jobs\nsrc/models/   Database models\n```",
  "## Estrutura\n- `src/`\n  - `api/`\n  - `ui/`\n  - `jobs/`\n  - `models/`",
  "## 脚本\n```bash\npnpm install\npnpm dev     # 开发\npnpm build   # 打包\npnpm test    # 测试\npnpm format  # 格式化\n```",
  "## Change log\n| Date | Change |\n|---|---|\n| 2024-02-01 | Search |\n| 2024-06-11 | Coupons |\n| 2025-01-05 | New checkout |",
  "## Project history\nThe shop began in 2019 as a PHP monolith. It was rewritten in Node in 2021. The mobile app followed a year later.",
  "## Mudanças recentes\n- Adicionado o módulo de cupons\n- Corrigido o cálculo do frete\n- Removida a página antiga",
  "## 版本历史\n- v1.2：支持优惠券\n- v1.1：支持搜索\n- v1.0：首次发布",
  "- We previously used Redux for state.",
];

const INFORMATIVE = [
  "Prefix unused locals with an underscore (`noUnusedLocals`).",
  "```sh\nmake build\nmake test\nmake lint\nmake ship\n```",
  "- Use double quotes.",
  "- Indent with 4 spaces.",
  "- Use tabs.",
  "- Always use semicolons.",
  "- Use single quotes in SQL.",
  "- Use single quotes, because the template engine chokes on double ones.",
  "- Strict mode is on. A cast once hid a crash, so add none.",
  "- `exactOptionalPropertyTypes` is enabled.",
  "- Never turn off strict mode.",
  "- Keep functions under 100 lines.",
  "- Keep files under 100 lines.",
  "- Commit subjects are at most 100 characters.",
  "## Python\n- Use single quotes.",
  "- Use aspas simples, exceto em JSON.",
  "- 使用单引号，因为模板引擎不支持双引号。",
  "## Layout\n- `src/api/` - never imports the UI\n- `src/ui/` - components\n- `src/jobs/` - jobs\n- `src/models/` - models\n- `src/config/` - configuration",
  "## Layout of a new plugin\n```\nsrc/\n  api/\n  ui/\n  jobs/\n  models/\n```",
  "## Layout\n```\nold/\n  one/\n  two/\n  three/\n  four/\n```",
  "## Commands\n```sh\nnpm run dev\nnpm run build\nnpm test # needs Docker\nnpm run lint\n```",
  "Before a push:\n```sh\nnpm run format\nnpm run build\nnpm test\nnpm run lint\n```",
  "## Commands\n```sh\nnpm run dev\nnpm run build\n```",
  "## Changelog\n- Add an entry for each change that users can see.\n- Never edit a released entry.",
  "## Histórico\n- O histórico de pedidos é paginado.\n- Cada linha mostra o total.",
  "- We migrated from Jest to Vitest, so old snippets with globals fail.",
  "## Deadlines\n- 2026-01-10: freeze\n- 2026-02-01: audit\n- 2026-03-01: launch party",
  "- Use 2 spaces after a full stop in the docs.",
  "- Quote YAML strings with single quotes.",
  "- Keep strict mode on in new packages.",
  "- Use tabs in Makefiles.",
  "- Tabs are 2 levels deep at most.",
  "- Orders from before 2022 have no tax line.",
  "- 2023 年之前的订单没有税额字段。",
  "## Who depends on whom\n```\nmodels\n├── api\n├── jobs\n└── ui\n```",
  "## Entry points\n- `@shop/api`\n- `@shop/ui`\n- `@shop/jobs`\n- `@shop/models`",
  "- Use single quotes in shell scripts.",
  "- Strict mode is off in the legacy folder.",
  "- Indent with 2 spaces, since the diff viewer is narrow.",
  "- Use ponto e vírgula.",
  "- 使用 4 个空格缩进。",
];

const inProject = (text) => findings({ ...PROJECT, "CLAUDE.md": `# Shop\n\n${text}\n` });

test.each(INFERABLE)("reports %j", async (text) => expect(await inProject(text)).toHaveLength(1));

test.each(INFORMATIVE)("keeps quiet on %j", async (text) => expect(await inProject(text)).toEqual([]));

test("the message names the setting and the file that holds it", async () => {
  const [finding] = await inProject("- Strict mode is on.");
  expect(finding.message).toContain("`strict` in `config/base.json`");
});

test("the nearest configuration counts, and one that extends itself ends", () =>
  expectFindings(`
    //- tsconfig.json
    { "extends": "./tsconfig.json", "compilerOptions": { "strict": true } }
    //- CLAUDE.md
    - Strict mode is on.
    //^^^^^^^^^^^^^^^^^^ inferable
    //- old/tsconfig.json
    { "compilerOptions": { "strict": false } }
    //- old/CLAUDE.md
    - Strict mode is on.
  `));

test.each([
  ["package.json", '{ "prettier": { "singleQuote": true } }', 1],
  ["prettier.config.mjs", "export default {\n  singleQuote: true,\n};", 1],
  ["prettier.config.mjs", "export default {\n  // singleQuote: true,\n};", 0],
  [".prettierrc", '{ "overrides": [{ "files": "*.css", "options": { "singleQuote": true } }] }', 0],
  [".prettierrc", "{ not json", 0],
])("reads %s with %j", async (name, text, count) =>
  expect(await findings({ [name]: text, "CLAUDE.md": "- Use single quotes.\n" })).toHaveLength(count),
);

test("a comment goes above the list, where Claude Code does not send it", () =>
  expectFix({ ...PROJECT, "CLAUDE.md": "- One.\n- No semicolons.\n- Two.\n" }, "comment", {
    "CLAUDE.md": "<!-- No semicolons. -->\n- One.\n- Two.\n",
  }));

test("a change log is removed or commented out with its heading", async () => {
  const log = "## Changelog\r\n- Added search\r\n- Fixed the basket";
  const files = { "CLAUDE.md": `- One.\r\n\r\n${log}\r\n\r\n## Money\r\n- Two.\r\n` };
  await expectFix(files, "Remove", { "CLAUDE.md": "- One.\r\n\r\n## Money\r\n- Two.\r\n" });
  await expectFix(files, "comment", { "CLAUDE.md": files["CLAUDE.md"].replace(log, `<!--\r\n${log}\r\n-->`) });
});

test("text that would end a comment early is not offered one", async () => {
  const [finding] = await inProject("## Changelog\n- Added A --> B\n- Fixed the basket");
  expect(finding.fixes.map(({ title }) => title)).toEqual(["Remove it"]);
});
