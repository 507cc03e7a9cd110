import { uniqueBy } from "../../base/collections";
import { spanOf, textAt } from "../../base/span";
import { code, shortened } from "../../base/wording";
import { statementToRemove } from "../../edits/removal";
import { isThirdPartys } from "../../snapshot/file-traits";
import type { MemoryFile } from "../../snapshot/memory-files";
import { laterOf } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Statement } from "../../syntax/statements";
import type { Check, Finding, Fix } from "../check";
import { bannedCommandsIn } from "./banned-commands";
import type { Conflict } from "./conflict";
import { directiveConflictsIn } from "./directive-conflicts";

const MAX_FINDINGS = 30;

export const conflict: Check = {
  id: "conflict",
  severity: "warning",
  summary: "Two statements that load together contradict each other.",
  explanation: `Claude Code joins its memory files and lets none override another, so Claude sees both statements and may
follow either. The check is narrow, and finds:

- one action on one object, both required and forbidden
- two choices of one kind, such as a package manager, a test runner, indentation or quotes
- two values of one named limit
- a command that is banned in one place and given in a code block in another

It reads English, Portuguese and Chinese, and between them. A contradiction that only a reader would notice is left to the
review skill.

It keeps quiet on files that never load together, on vendored skills and backups, on rules about other subjects or programming
languages, on examples and history, and on an exception that says that it is one: "This overrides the root file: skip tests here."

The fixes go to the other statement, or remove one of the two.`,
  example: {
    bad: {
      "CLAUDE.md": "- Always write tests.\n",
      "prototypes/CLAUDE.md": "- Skip tests for prototypes.\n",
      "prototypes/quiz.ts": "",
    },
    good: {
      "CLAUDE.md": "- Always write tests, except for prototypes.\n",
      "prototypes/CLAUDE.md": "- Skip tests for prototypes.\n",
      "prototypes/quiz.ts": "",
    },
  },

  inFile: (file, snapshot) =>
    uniqueBy([...directiveConflictsIn(snapshot, file), ...bannedCommandsIn(snapshot, file)], ({ span }) => span.start)
      .filter(({ other }) => !isThirdPartys(file) && !isThirdPartys(other.file))
      .sort((a, b) => a.span.start - b.span.start)
      .slice(0, MAX_FINDINGS)
      .map((found) => findingOf(found, file, snapshot)),
};

function findingOf(found: Conflict, file: MemoryFile, snapshot: Snapshot): Finding {
  const { span, statement, matter, other } = found;
  const target = { path: other.file.path, span: spanOf(other.span) };
  const line = other.file.document.lines().lineAt(other.span.start) + 1;
  const place = other.file === file ? `line ${line}` : code(`${snapshot.label(other.file.path)}:${line}`);
  return {
    span,
    message:
      `This contradicts ${place}${matter}: “${shortened(other.statement?.text ?? textAt(other.file.document.text, other.span), 100)}” ` +
      `Claude may follow either. ${orderOf(found, file, snapshot)} Remove one, or say which is the exception.`,
    related: [{ ...target, message: "The statement that disagrees." }],
    fixes: [
      { title: "Go to the other statement", goTo: target },
      ...removal("Remove this statement", file, statement),
      ...removal(`Remove the other statement, in ${snapshot.label(other.file.path)}`, other.file, other.statement),
    ],
  };
}

function orderOf({ span, other, overlap }: Conflict, file: MemoryFile, snapshot: Snapshot): string {
  if (other.file === file)
    return `Both are in this file, and ${span.start > other.span.start ? "this" : "that"} one comes later.`;
  const when = overlap.witness === undefined ? "at launch, for every file" : `for ${code(overlap.witness)}`;
  return `Both load ${when}, and ${laterOf(snapshot, file, other.file, overlap) === file ? "this" : "that"} one loads later.`;
}

const removal = (title: string, { path, document }: MemoryFile, statement: Statement | undefined): Fix[] =>
  statement ? [{ title, edit: (plan) => plan.remove(path, statementToRemove(document, statement)) }] : [];
