import { expect, test } from "vitest";
import { vagueRule } from "../../../server/src/checks/vague-rule";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, expectFix, findings } = harnessFor(vagueRule);

const VAGUE = [
  "Write clean, maintainable code.",
  "Follow best practices.",
  "Handle errors properly.",
  "Use good judgment.",
  "Always ensure that the code is readable.",
  "Format code properly.",
  "Escreva código limpo.",
  "Siga as boas práticas.",
  "Formate o código corretamente.",
  "Use o bom senso.",
  "保持代码整洁。",
  "遵循最佳实践。",
];

const CONCRETE = [
  "Keep it concise but descriptive",
  "Prioritize readable code over cleverness",
  "Write clean code: no function takes more than four parameters.",
  "Handle errors properly. A failed payment goes to the retry queue.",
  "Keep functions short, under 30 lines.",
  "Follow the best practices in [the guide](docs/guide.md).",
  "Be careful with time zones in the billing job.",
  "Write tests for each bug fix.",
  "Write performance tests.",
  "Clean up temporary files.",
  "Use secure cookies.",
  "Never log errors.",
  "Code quality",
  "Keep it simple:\n  - One export a file.",
  "Prefer early returns.",
  '"Write clean code" is too vague to help.',
  "Use the correct tenant id.",
  "Trate os erros corretamente, devolvendo o nome do campo.",
  "Use aspas simples.",
  "Escreva os testes antes do código.",
  "Mantenha as migrações reversíveis.",
  "保持函数简短，不超过五十行。",
  "使用安全的随机数生成器。",
  "性能优化",
  "错误日志要带上订单号。",
  "Schreibe sauberen Code.",
  "Escribe código limpio.",
  "Do not write comments; use good names.",
  "Prefer simple functions over classes.",
  "Code review for quality and security",
  "Keep controllers thin.",
  "Use modern date pickers from the design system.",
  "Always check the return value.",
  "Write the tests first.",
  "Make illegal states unrepresentable.",
  "Use descriptive names, such as retryCount.",
  "Keep the main branch stable.",
  "Prefira composição a herança.",
  "Não use variáveis globais.",
  "Escreva comentários em português.",
  "注释使用中文。",
  "不要吞掉异常。",
  "先写测试。",
  "Format code blocks with the appropriate language name.",
  "Use the fast path for cached orders.",
  "Keep secrets safe in the vault.",
  "Write simple SQL by hand, with no ORM.",
  "Be careful: the staging database is shared.",
  "Use strict equality.",
  "Never use var.",
  "Tenha cuidado: o banco de homologação é compartilhado.",
  "Use nomes em inglês.",
  "注意：测试库是共用的。",
  "变量名使用小驼峰。",
];

test.each(VAGUE)("reports %s", async (text) => expect(await findings({ "CLAUDE.md": `- ${text}\n` })).toHaveLength(1));

test.each(CONCRETE)("keeps quiet on %s", async (text) =>
  expect(await findings({ "CLAUDE.md": `- ${text}\n` })).toEqual([]),
);

test("examples, introductions, quotes and imported files get no advice", () =>
  expectFindings(`
    //- README.md
    Write clean code.
    //- CLAUDE.md
    @README.md

    - Follow best practices.
    //^^^^^^^^^^^^^^^^^^^^^^ vague-rule

    Write clean code.

    - One export a file.

    > Design for clarity.

    ## Bad examples
    - Format code properly.
  `));

test("the fix removes the item alone", () =>
  expectFix({ "CLAUDE.md": "- One.\r\n- Write clean code.\r\n- Two.\r\n" }, "Remove", {
    "CLAUDE.md": "- One.\r\n- Two.\r\n",
  }));
