import { expect, test } from "vitest";
import { lostOnCompact } from "../../../server/src/checks/lost-on-compact";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, findings } = harnessFor(lostOnCompact);

const ABOUT_NO_FILE = [
  "Never drop the production database.",
  "Never run migrations against production.",
  "Nunca rode o seed em produção.",
  "禁止在生产环境执行迁移。",
  "Never commit without running the tests.",
  "Do not merge your own pull request.",
  "You must get approval before deploying to production.",
  "Commit messages must start with the ticket number.",
  "Never run `git push --force`.",
  "Always squash before merging.",
  "Don't publish to npm from a laptop.",
  "All commits must be signed.",
  "Releases must never go out on a Friday.",
  "Never rewrite history on a shared branch.",
  "Always open a PR; never push to `main`.",
  "Never skip the pre-commit hooks.",
  "Never push.",
  "Nunca faça push direto na main.",
  "Não faça deploy na sexta-feira.",
  "Todo commit deve citar o número do chamado.",
  "É proibido publicar em produção sem aprovação.",
  "Jamais reescreva o histórico do git.",
  "Sempre peça revisão antes de fazer merge.",
  "禁止直接推送到 main 分支。",
  "提交信息必须使用英文。",
  "周五不得上线。",
  "发布前必须经过负责人审批。",
  "不要强制推送。",
  "严禁在未通过测试的情况下合并代码。",
  "Never commit or push unless the user asks.",
  "Do not deploy without a green pipeline.",
  "Pull requests must have two approvals.",
  "You must never push to the release branch.",
  "Always sign your commits.",
  "Never amend a commit that has been pushed.",
  "Don't tag a release yourself.",
  "Every deploy must be announced in the team channel.",
  "Nunca suba nada para produção sem o aval do time.",
  "Não dê merge no próprio PR.",
  "As mensagens de commit devem seguir o Conventional Commits.",
  "Nunca use `git commit --amend`.",
  "Nunca commite segredos.",
  "不要直接往 master 提交。",
  "部署到生产环境前必须通知值班人员。",
  "合并前必须通过代码评审。",
  "永远不要自动提交代码。",
  "每个提交都必须关联工单号。",
  "Never push to master.",
  "Do not commit until the linter passes.",
  "Never deploy from your own machine.",
  "Always create a new branch for your work.",
  "Do not open a pull request without a description.",
  "Never use `git add -A`.",
  "You must not merge while CI is red.",
  "Never publish a release without sign-off.",
  "Nunca faça commit na branch principal.",
  "Nunca implante em produção sem aprovação.",
  "Sempre abra um PR para revisão.",
  "Não force o push.",
  "Deploys devem ser aprovados pelo líder técnico.",
  "禁止在主分支上直接提交。",
  "未经允许不得推送到远程仓库。",
  "上线前务必完成回归测试。",
  "严禁使用 `git push -f`。",
  "不要自行合并 PR。",
];

const ABOUT_FILES = [
  "Never log tokens in production.",
  "Handlers must validate the request body.",
  "Never commit the transaction inside a loop.",
  "Always release the lock before returning.",
  "Never push onto a shared array.",
  "Do not publish events before the row is saved.",
  "Never commit `dist/`.",
  "Prefer small commits.",
  "The deploy script reads the version from the tag.",
  "Deploys run on every merge to main.",
  "This is not optional for English-only deployments.",
  "Never merge user input into the defaults.",
  "Never delete a user.",
  "Tests must not depend on the release date.",
  "Nunca envie e-mails em testes.",
  "Não faça commit da transação dentro do laço.",
  "提交表单前必须校验手机号。",
  "消息推送必须经过队列。",
  "不要删除测试。",
  "Local overrides (never committed).",
  "Deployment manifests must set a memory limit.",
  "Never merge two carts of different stores.",
  "The push notification must carry the order id.",
  "Always tag metrics with the tenant.",
  "Never ship an order before it is paid.",
  "Não publique produtos sem foto.",
  "禁止重复提交订单。",
  "发布商品前必须上传图片。",
  "Components must never call the API directly.",
  "Always close the cursor.",
  "Never merge styles with the spread operator.",
  "Os handlers devem validar o corpo.",
  "所有接口必须校验权限。",
];

const inNestedFile = (text) => findings({ "web/CLAUDE.md": `- ${text}\n` });

test.each(ABOUT_NO_FILE)("reports %s", async (text) => expect(await inNestedFile(text)).toHaveLength(1));

test.each(ABOUT_FILES)("keeps quiet on %s", async (text) => expect(await inNestedFile(text)).toEqual([]));

test("a rule that a launch file states is not lost", () =>
  expectFindings(`
    //- CLAUDE.md
    - **Never** push to main.
    //- web/CLAUDE.md
    - Never push to main.

    Don't:
    - deploy on a Friday
    //^^^^^^^^^^^^^^^^^^ lost-on-compact
  `));

test("a scoped rule can also drop its paths", async () => {
  const [finding] = await findings({ ".claude/rules/api.md": '---\npaths: "api/**"\n---\n- Never push to main.\n' });
  expect(finding.fixes.map(({ refactor }) => refactor)).toEqual(["move-to-root", "unscope-rule"]);
});
