import { expect, test } from "vitest";
import { analyse, at } from "../../support/fixture";

const TARGET = { path: at("CLAUDE.md"), span: { start: 0, end: 0 } };

const times = (count, line) => Array.from({ length: count }, (_, index) => `${line.replaceAll("$", index)}\n`).join("");
const fenced = (text, language = "") => `\`\`\`${language}\n${text}\`\`\`\n`;
const tree = (lines, last = "") => fenced(`src/\n${times(lines - 2, "├── part$.ts  # one part")}└── db/  ${last}\n`);
const paths = (count, note = " — one part") => times(count, `- \`src/part$.ts\`${note}`);
const table = (header, cell) => `| Path | ${header} |\n| --- | --- |\n${times(20, `| \`src/part$/\` | ${cell} |`)}`;
const boxes = (word) => fenced(times(4, `┌───────┐\n│ ${word} │\n└───┬───┘\n    ▼`));

async function tickedIn(text, heading = "Overview") {
  const analysis = await analyse({ "a.md": "A.\n", "CLAUDE.md": `# Shop\n\nBe brief.\n\n## ${heading}\n\n${text}` });
  const [{ options }] = analysis.questionsFor("split-file", TARGET, {});
  return options.filter(({ picked }) => picked).map(({ detail }) => detail.split(": ")[1]);
}

test.each([
  ["a directory tree of 15 lines", tree(15)],
  ["a directory tree of 15 lines", tree(15).replaceAll("\n", "\r\n")],
  ["a directory tree of 16 lines", fenced(`src/\n${times(15, "  required/use-cart$.ts")}`, "bash")],
  ["a directory tree of 20 lines", `${tree(20)}\nNever log a card number.\n`],
  ["a diagram of 16 lines", boxes("Queue")],
  ["a diagram of 20 lines", fenced(times(4, "+-------+\n| Queue |\n+-------+\n    |\n    v"), "text")],
  ["a diagram of 15 lines", fenced(times(5, "+-------+\n| Queue |\n+---+---+").replace(/(?<=\+\n)\+-+\+/g, "    |"))],
  ["a diagram of 15 lines", fenced(`graph TD\n${times(14, "  A$ --> B")}`, "mermaid")],
  ["a list of 20 paths", paths(20)],
  ["a list of 20 paths", paths(20, "")],
  ["a list of 20 paths", `${paths(20)}\n## Care\n\nThe overview is short.\n\nNever log these: cards, tokens.\n`],
  ["a list of 20 paths", paths(20, ": the module that adds up one part of the monthly bill")],
  ["a list of 20 paths", `These are the main source files:\n\n${paths(20, "")}`],
  ["a list of 20 paths", `${paths(20, "")}\nNever log a card number.\n`],
  ["a directory tree of 20 lines", `The project is organized as follows:\n\n${tree(20)}`],
  ["a directory tree of 20 lines", `**Rust daemon**\n\n${tree(20)}`],
  ["a list of 20 paths", table("Purpose", "One part")],
  ["a list of 20 paths", fenced(times(20, "src/part$.ts"))],
])("%s is ticked (%#)", async (evidence, text) => {
  expect(await tickedIn(text)).toEqual([evidence]);
});

test.each([
  ["a short tree", tree(14)],
  ["a short list", paths(19)],
  ["a code sample", fenced(times(20, "const part$ = load('src/part$.ts');"), "ts")],
  ["a code sample with rulers and no language", fenced(times(10, "// ──────\nparts.map((a) => a | $);"))],
  ["commands", fenced(times(20, "./scripts/step$.sh  # one step"), "bash")],
  ["an ignore file", fenced(times(20, "build$/"), "gitignore")],
  ["routes", times(20, "- `/api/part$` — one part")],
  ["settings", times(20, "- `server.port$` — one port")],
  ["a drawn table", fenced(`┌───┬───┐\n${times(8, "│ a$ │ 5 MB │\n├───┼───┤")}└───┴───┘\n`)],
  ["a table in a fence", fenced(times(16, "| upload $ | 5 MB |"))],
  ["text in a box", fenced(`┌─────┐\n${times(8, "│ Prices are cents │\n│   │")}└─────┘\n`)],
  ["a table of limits", table("Limit", "200 lines")],
  ["a table of permissions", table("May import", "core")],
  ["a table of thresholds", table("Coverage", "90%")],
  ["orders with no article", paths(20, ": validate input with zod")],
  ["a table of duties", table("Notes", "Must stay pure")],
  ["sentences about paths", paths(20, " stays free of side effects")],
  ["orders that end in paths", times(20, "- Put handlers in `src/part$/`")],
  ["orders after paths", paths(20, ": validate all input")],
  ["a list with one rule", `${paths(20)}- \`src/db.ts\` — do not edit\n`],
  ["a list with an import", `${paths(20)}- \`src/db.ts\` — see @a.md\n`],
  ["a tree with a ban", tree(20, "# generated, never edit")],
  ["a tree with a limit", tree(20, "# no business logic")],
  ["a tree with a rule in Chinese", tree(20, "# 禁止修改")],
  ...["ask Bob before touching", "append-only", "⚠️ fragile", "edits get lost", "nicht bearbeiten", "owned by Ops"].map(
    (note) => [`a tree with the note "${note}"`, tree(20, `# ${note}`)],
  ),
  ...[
    "Changes to these need approval:",
    "The following are overwritten by the build:",
    "Legal signs off on these:",
  ].map((leadIn) => [`a list after "${leadIn}"`, `${leadIn}\n\n${paths(22)}`]),
  ...[
    "Do not touch.",
    "> Hands off!",
    "Ask Bob before editing.",
    "They belong to Ops.",
    "Legal vets all of these.",
  ].map((comment) => [`a list before "${comment}"`, `${paths(22)}\n${comment}\n`]),
  [
    "a list that a statement names",
    `### Attic\n\n${paths(22)}\n## Care\n\nA job will overwrite what is under Attic.\n`,
  ],
  ["a diagram of commands to type", boxes("/ship")],
  ["a diagram with a rule", boxes("Always ask")],
  ["the subject of a ban", `Never edit these:\n\n${paths(20)}`],
  ["a layout to follow", `Each service must look like this:\n\n${tree(20)}`],
  ["a lead-in that holds a rule", `Use pnpm. The sources:\n\n${tree(20)}`],
  ["the subject of a later rule", `${paths(20)}\nDo not edit the files above.\n`],
  ["the subject of a rule further up", `Never edit the files below.\n\nA job writes them each night.\n\n${paths(22)}`],
  ["the subject of a rule further down", `${paths(22)}\nA job runs.\n\nIt is slow.\n\nNever edit any of the above.\n`],
  ["the subject of its parent section's rule", `Never edit what is below.\n\n### Parts\n\n${paths(22)}`],
  ["the subject of the next section's rule", `${paths(22)}\n## Care\n\nNever edit the files above.\n`],
  ["a list that a rule names", `### Attic\n\n${paths(22)}\n## Care\n\nNever edit a file that is listed under Attic.\n`],
  ["a list that a rule links to", `### 2. The attic\n\n${paths(22)}\n## Care\n\nNever edit [it](#2-the-attic).\n`],
  ["a tree within a step", `1. The result:\n\n${tree(20).replace(/^(?=.)/gm, "   ")}`],
  ["a tree within a stressed tag", `<critical>\n\n${tree(20)}\n</critical>\n`],
  ["a generated tree", `<!-- BEGIN map -->\n\n${tree(20)}\n<!-- END map -->\n`],
  ["notes that cannot be read", times(20, "- `src/part$.ts` — このファイルはさわらないでください")],
])("%s stays", async (_, text) => {
  expect(await tickedIn(text)).toEqual([]);
});

test.each([
  ["Protected files", paths(20)],
  ["Do not touch", paths(20)],
  ["Generated files", tree(20)],
  ["Human-owned files", paths(20)],
  ["Ops territory", paths(20, "")],
  ["Migration workflow", boxes("Stage")],
  ["Naming conventions", tree(20)],
  ["Before every commit", boxes("Lint ")],
])("what stands under %j stays", async (heading, text) => {
  expect(await tickedIn(text, heading)).toEqual([]);
});

test.each([
  ["Files", paths(20, "")],
  ["Key source files", paths(20, "")],
  ["Where things live", paths(20, "")],
  ["Billing files", times(20, "- `billing/part$.ts`")],
  ["Rust daemon", paths(20)],
  ["Data flow", boxes("Queue")],
])("what stands under %j is ticked", async (heading, text) => {
  expect(await tickedIn(text, heading)).toHaveLength(1);
});
