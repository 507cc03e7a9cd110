import { expect, test } from "vitest";
import { inlineProcedure } from "../../../server/src/checks/inline-procedure";
import { harnessFor } from "../../support/check-harness";
import { BALLAST, TINY_BUDGET } from "../../support/texts";

const harness = harnessFor(inlineProcedure);
const findings = (files) => harness.findings({ ...TINY_BUDGET, ...files });

/** A title, then the items of a numbered list. */
const PROCEDURES = [
  "Hotfixes | Branch off the last tag | Cherry-pick the fix | Bump the patch version | Get a review | Tag and push",
  "Adding a locale | Copy the English catalogue | Translate each string | List the locale in the picker | Check the plural forms | Take screenshots",
  "When the queue is stuck | Pause the producers | Inspect the oldest message | Requeue or discard it | Unpause the producers | Write up the incident",
  "Offboarding a merchant | Export their orders | Archive the catalogue | Cancel the subscription | Purge their images | Email the owner",
  "Restoring a backup | **Stop**: halt the workers | **Fetch**: download the dump | **Load**: import it | **Verify**: compare row counts | **Resume**: start the workers",
  "Fechamento do mês | Congele os lançamentos | Concilie os extratos | Emita as notas pendentes | Exporte o relatório | Envie ao contador",
  "Nova migração | Criar o arquivo | Escrever o SQL | Aplicar localmente | Testar o desfazer | Abrir o PR",
  "Rotação de chaves | Gere uma chave nova | Guarde-a no cofre | Reinicie os serviços | Teste o login | Descarte a antiga",
  "发布新版本 | 更新版本号 | 撰写发布说明 | 打标签 | 推送到远端 | 通知客服",
  "故障恢复 | 暂停写入 | 找到最近的备份 | 导入数据库 | 对比行数 | 恢复写入",
  "接入新支付渠道 | 向渠道申请商户号 | 在后台录入密钥 | 实现回调 | 用沙箱联调 | 灰度放量",
  "Veröffentlichung | Führe `git pull` aus | Starte `npm test` | Dann `npm version patch` | Dann `git push --tags` | Zuletzt `npm publish`",
  "Upgrading Postgres | Announce the window | Snapshot the volume | Stop the replicas | Run the upgrade tool | Re-analyse statistics | Bring traffic back",
  "Triage | Read the report | Try to reproduce it | Label it by area | Ask for logs if needed | Assign an owner",
  "New endpoint | First, define the schema | Then write the handler | Register the route | Cover it with a test | Finally, regenerate the client",
  "Como publicar o aplicativo | Atualize o número da versão | Gere o pacote assinado | Suba na loja | Preencha as notas | Acompanhe a revisão",
  "Atendendo um incidente | Reconheça o alerta | Abra um canal | Isole o serviço | Comunique os clientes | Redija o relatório",
  "添加新语言 | 复制英文文案 | 逐条翻译 | 在选择器中登记 | 检查复数形式 | 截图留档",
  "密钥轮换 | 生成新密钥 | 写入配置中心 | 滚动重启服务 | 验证登录 | 废弃旧密钥",
  "Shipping a mobile build | Increase the build number | Archive the app | Upload it to the store | Invite the testers | Submit for review",
  "Refunding by hand | Find the order in the admin | Copy the charge id | Issue the refund at the provider | Mark the order refunded | Reply to the customer",
  "Preparando o ambiente | Clone o repositório | Instale as dependências | Copie o arquivo de variáveis | Suba o banco | Inicie o servidor",
  "Reversão | Identifique a versão anterior | Pause a fila | Reverta a imagem | Confira as métricas | Retome a fila",
  "新人入职 | 申请账号 | 克隆仓库 | 安装依赖 | 导入测试数据 | 跑通用例",
  "回滚步骤 | 确定上一个稳定版本 | 摘掉流量 | 切换镜像 | 观察监控 | 恢复流量",
];

const OTHER_LISTS = [
  "Releasing | Bump the version | Tag it | Push the tag | Announce it",
  "Golden rules | Write tests | Check inputs | Document endpoints | Review your diff | Update the docs",
  "Money | Prices are in cents | Tax is rounded once | Refunds keep their currency | Never use floats | Totals are stored",
  "Request flow | The gateway checks the token | The router picks a handler | The handler loads the order | The view renders it | The cache stores it",
  "Workflow | Never push to main | Always rebase | Don't skip review | Never amend | Always sign",
  "Prioridades | Segurança | Correção | Clareza | Desempenho | Estilo",
  "设计原则 | 使用整数金额 | 记录审计日志 | 验证所有输入 | 编写测试 | 更新文档",
  "Code review | Names say what things are | Tests cover the edge cases | No secrets in the diff | Errors are handled | Docs are current",
  "Things to know | Use UTC everywhere | Keep handlers thin | Prefer cursors | Log the tenant | Avoid globals",
  "Start-up | Loads the config | Opens the pool | Starts the workers | Binds the port | Reports ready",
  "Módulos | Cadastro | Estoque | Cobrança | Entrega | Relatórios",
  "订单状态 | 待支付 | 已支付 | 已发货 | 已签收 | 已退款",
  "Layers | Routes parse input | Services hold the logic | Repositories talk to the database | Jobs run later | Views render",
  "Lembretes | Valores em centavos | Datas em UTC | Nomes em inglês | Logs em JSON | Listas paginadas",
];

function sectionOf(row) {
  const [title, ...steps] = row.split(" | ");
  return `# Shop\n\n## ${title}\n${steps.map((step, at) => `${at + 1}. ${step}\n`).join("")}\n   ${BALLAST}\n`;
}

test.each(PROCEDURES)("reports %s", async (row) =>
  expect(await findings({ "CLAUDE.md": sectionOf(row) })).toHaveLength(1),
);

test.each(OTHER_LISTS)("keeps quiet on %s", async (row) =>
  expect(await findings({ "CLAUDE.md": sectionOf(row) })).toEqual([]),
);

test("a short procedure, or a cheap launch, has nothing to gain", async () => {
  const text = sectionOf(PROCEDURES[0]);
  const costly = `${`- ${BALLAST}\n`.repeat(20)}\n`;
  expect(await harness.findings({ "CLAUDE.md": costly + text })).toHaveLength(1);
  expect(await harness.findings({ "CLAUDE.md": costly + text.replace(BALLAST, "") })).toEqual([]);
  expect(await harness.findings({ "CLAUDE.md": text })).toEqual([]);
});

test("a file that loads on demand may hold one", async () =>
  expect(await findings({ "db/CLAUDE.md": sectionOf(PROCEDURES[0]) })).toEqual([]));

test("code between the steps does not end the procedure", () =>
  harness.expectFindings(`
    //- .rulelens.json
    ${TINY_BUDGET[".rulelens.json"]}
    //- CLAUDE.md
    - Prices are in cents.

    To reseed the demo:
    //<^^^^^^^^^^^^^^^^ inline-procedure

    1. Stop the server.
    2. Drop the database:
    \`\`\`sh
    dropdb demo
    \`\`\`
    3. Create it again.
    4. Load the fixtures.
    5. Start the server, ${BALLAST}.
  `));

test.each(["### Step %: Act", "### Passo % - Agir", "### 第%步：执行", "- Step %: run it"])(
  "steps may be written as %s",
  async (form) => {
    const steps = [1, 2, 3, 4, 5].map((number) => `${form.replace("%", number)}\n`);
    const [finding] = await findings({ "CLAUDE.md": `## Upgrade\n${steps.join("")}\n  ${BALLAST}\n` });
    expect(finding.message).toContain("these 5 steps");
  },
);
