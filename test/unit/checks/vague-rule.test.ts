import { expect, test } from "vitest";
import { vagueRule } from "../../../server/src/checks/vague-rule";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, expectFix, findings } = harnessFor(vagueRule);

const VAGUE = [
  "Keep the codebase tidy and easy to follow.",
  "Make sure everything works as expected.",
  "Use good judgment.",
  "Be careful when making changes.",
  "Always aim for high-quality, well-tested code.",
  "Follow SOLID and DRY principles.",
  "Don't write messy code.",
  "Code should be self-documenting.",
  "Think carefully before you act.",
  "Pay attention to detail.",
  "Test your changes thoroughly.",
  "Keep performance in mind.",
  "**Readability**: favour clarity over cleverness.",
  "Do things the right way.",
  "Handle edge cases appropriately.",
  "Write code that other developers can easily understand.",
  "Strive for excellence in everything you do.",
  "Keep it simple.",
  "Escreva código limpo e de fácil manutenção.",
  "Formate o código corretamente.",
  "Use o bom senso.",
  "Tenha cuidado ao fazer alterações.",
  "Mantenha a qualidade do código sempre alta.",
  "Evite gambiarras.",
  "O código deve ser bem organizado.",
  "Dê nomes adequados às variáveis.",
  "Faça um trabalho bem feito.",
  "Pense na segurança.",
  "遵循最佳实践。",
  "编写高质量、易维护的代码。",
  "请妥善处理异常。",
  "代码要写得优雅一些。",
  "注意代码的可读性。",
  "合理命名变量。",
  "保证代码质量。",
  "修改代码时要小心。",
  "尽量写出简洁明了的代码。",
  "做好充分的测试。",
  "Produce professional-grade code at all times.",
  "Make the code as readable as possible.",
  "Don't over-complicate things.",
  "Be mindful of security.",
  "Ensure proper error handling.",
  "Try not to introduce bugs.",
  "Keep things neat and well organised.",
  "Use appropriate data structures.",
  "Always deliver your best work.",
  "Follow standard conventions.",
  "Comment your code where it makes sense.",
  "Make sure the UI looks good.",
  "Quality is our top priority.",
  "Aplique os princípios de Clean Code.",
  "Escreva testes de qualidade.",
  "Sempre busque a melhor solução.",
  "Não complique as coisas.",
  "Documente bem o que fizer.",
  "Cuide do desempenho da aplicação.",
  "Deixe o código melhor do que encontrou.",
  "Seja consistente.",
  "Garanta que tudo funcione corretamente.",
  "代码应当清晰易懂。",
  "请遵守良好的编程习惯。",
  "不要写烂代码。",
  "确保功能正常工作。",
  "注重用户体验。",
  "适当添加注释。",
  "写代码要考虑性能和安全。",
  "保持良好的代码风格。",
  "正确地格式化代码。",
  "Write well-structured, modular code.",
  "Always follow industry best practices and coding standards.",
  "Keep the code DRY.",
  "Avoid bad code.",
  "Make it performant and scalable.",
  "Be thorough.",
  "Use clear and consistent naming.",
  "Take care not to break anything.",
  "Handle all errors gracefully.",
  "Code must be of the highest quality.",
  "Do a good job.",
  "Write tests where appropriate.",
  "Stay consistent with good engineering principles.",
  "Siga os padrões de qualidade.",
  "Escreva um código legível e organizado.",
  "Trate as exceções de forma apropriada.",
  "Priorize a simplicidade.",
  "Capriche nos testes.",
  "Tome cuidado com a performance.",
  "Use nomes claros e significativos.",
  "Evite código ruim.",
  "Teste tudo direitinho.",
  "写出干净、可读的代码。",
  "请注意安全性。",
  "代码必须符合规范。",
  "使用有意义的变量名。",
  "认真对待每一次修改。",
  "尽可能提高性能。",
  "避免过度设计。",
  "错误处理要完善。",
  "保持项目结构清晰合理。",
];

const CONCRETE = [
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

    Keep it simple.

    - One export a file.

    > Design for clarity.

    ## Bad examples
    - Format code properly.
  `));

test("the fix removes the item alone", () =>
  expectFix({ "CLAUDE.md": "- One.\r\n- Be careful.\r\n- Two.\r\n" }, "Remove", {
    "CLAUDE.md": "- One.\r\n- Two.\r\n",
  }));
