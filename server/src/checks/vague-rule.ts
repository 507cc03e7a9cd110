import { contains } from "../base/span";
import { statementToRemove } from "../edits/removal";
import { isExample } from "../prose/heading-context";
import { has, isWholly, startsWith } from "../prose/phrases";
import { tokensOf } from "../prose/sentence";
import { isWrittenByPeople } from "../snapshot/file-traits";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";
import type { Check } from "./check";

export const vagueRule: Check = {
  id: "vague-rule",
  severity: "info",
  summary: "An instruction asks for nothing that could be checked.",
  explanation: `"Write clean code" would fit any project, so it costs tokens and tells Claude nothing about this one.
Name the limit, command or pattern that you have in mind, or remove the line.

The check knows only the most self-evident phrases, and reports them when a whole paragraph or list item says nothing else.`,
  example: {
    bad: { "CLAUDE.md": "- Handle errors properly.\n" },
    good: { "CLAUDE.md": "- Answer a failed validation with 422 and the name of the field.\n" },
  },

  *inFile(file) {
    if (!isWrittenByPeople(file) || file.entries.length === 0) return;
    const { path, document } = file;
    for (const statement of document.statements().filter((one) => isVague(one, document))) {
      yield {
        span: statement,
        message:
          "This costs tokens and gives Claude nothing to check its work against. " +
          "Name the limit, command or pattern that you mean, or remove it.",
        fixes: [
          {
            title: "Remove this rule",
            edit: (plan) => plan.remove(path, statementToRemove(document, statement)),
          },
        ],
      };
    }
  },
};

const MAX_LENGTH = 80;

function isVague(statement: Statement, document: Document): boolean {
  const { text, block, leadIns } = statement;
  // Code, a number or a colon makes it concrete, or announces what does.
  if (text.length > MAX_LENGTH || /[`\d:：?？|]/.test(text) || !contains(statement, block)) return false;
  const tokens = tokensOf(text);
  if (!has(tokens, "platitudes") || !isWholly(tokens, "platitudes", "platitudePadding", "padding")) return false;
  // An item below another is a detail of that one, and a text with more below it only introduces that.
  const isDetail = leadIns.some((leadIn) => leadIn.block.parent?.kind === "item");
  const next = document.blocks()[document.blocks().indexOf(block) + 1]?.kind;
  const introduces = block.parent ? block.parent.children.length > 1 : next === "list" || next === "code";
  return startsWith(tokens, "platitudePadding") && !isDetail && !introduces && !isExample(statement);
}
