import { statementToRemove } from "../../edits/removal";
import { isWrittenByPeople } from "../../snapshot/file-traits";
import type { Check } from "../check";
import { vagueStatementsIn } from "./vagueness";

export const vagueRule: Check = {
  id: "vague-rule",
  severity: "info",
  summary: "An instruction asks for nothing that could be checked.",
  explanation: `"Write clean code" would fit any project, so it costs tokens and tells Claude nothing about this one.
Name the limit, command or pattern that you have in mind, or remove the line.

The check fires only when the whole paragraph or list item is of that kind. It keeps quiet on one that goes on to
something concrete, and on quotations and examples.`,
  example: {
    bad: { "CLAUDE.md": "- Handle errors properly.\n" },
    good: { "CLAUDE.md": "- Answer a failed validation with 422 and the name of the field.\n" },
  },
  isAboutCost: true,

  *inFile(file) {
    if (!isWrittenByPeople(file)) return;
    const { path, document } = file;
    for (const statement of vagueStatementsIn(document)) {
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
