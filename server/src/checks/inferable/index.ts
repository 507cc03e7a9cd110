import { unique } from "../../base/collections";
import type { Span } from "../../base/span";
import { code, listed } from "../../base/wording";
import { blocksCommentedOut, canCommentOut, statementCommentedOut } from "../../edits/comment-out";
import type { TextEdit } from "../../edits/plan";
import { linesToRemove, statementToRemove } from "../../edits/removal";
import { isWrittenByPeople } from "../../snapshot/file-traits";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Statement } from "../../syntax/statements";
import type { Check, Finding, Fix } from "../check";
import { historyIn } from "./history";
import { copiedListingsIn, repeatedSettingsIn } from "./repeats";

const copyOf = (tasks: string) =>
  `This list costs tokens each time it loads, and Claude can read ${tasks}. ` +
  "Keep only those that come with a reason or a trap.";

const LISTING_MESSAGES: Readonly<Record<string, string>> = {
  files:
    "This directory tree costs tokens each time it loads, and Claude can list the files itself. " +
    "Keep only what the names do not tell.",
  script: copyOf("the scripts in `package.json`"),
  target: copyOf("the makefile's targets"),
  recipe: copyOf("the justfile's recipes"),
};
const HISTORY_MESSAGE =
  "This history costs tokens each time it loads, and asks nothing of Claude. " +
  "State what holds today, and leave the rest to git or to a comment.";

export const inferable: Check = {
  id: "inferable",
  severity: "hint",
  summary: "Text tells Claude what it can read from the project.",
  explanation: `Such text is paid for each time the file loads, and goes stale when the project changes. The check finds:

- a line that only repeats what tsconfig, Prettier or EditorConfig sets
- a directory tree, or a copy of the scripts, make targets or just recipes, with a few words an entry at most
- a change log, or a line of history

It keeps quiet on text that adds a reason or a trap. One fix removes the text. The other turns it into a top-level
comment, which people can still read and Claude Code does not send.`,
  example: {
    bad: { "CLAUDE.md": "- Leave out semicolons.\n", ".prettierrc": '{ "semi": false }\n' },
    good: { "CLAUDE.md": "- Name each queue after its consumer.\n", ".prettierrc": '{ "semi": false }\n' },
  },
  isAboutCost: true,

  *inFile(file, snapshot) {
    if (!isWrittenByPeople(file)) return;
    for (const { statement, settings } of repeatedSettingsIn(file, snapshot)) {
      const keys = listed(unique(settings.map(({ key }) => code(key))));
      const sources = listed(unique(settings.map(({ path }) => code(snapshot.label(path)))));
      const message = `This costs tokens to repeat ${keys} in ${sources}, which Claude can read. Remove it, or add the reason.`;
      yield onStatement(file, statement, message);
    }
    for (const { of, block, whole } of copiedListingsIn(file, snapshot)) {
      yield onBlocks(file, block, whole, LISTING_MESSAGES[of] ?? copyOf("the file that defines these tasks"));
    }
    const { sections, lists, statements } = historyIn(file.document);
    for (const section of sections) yield onBlocks(file, section.heading, section, HISTORY_MESSAGE);
    for (const list of lists) yield onBlocks(file, list, list, HISTORY_MESSAGE);
    for (const statement of statements) yield onStatement(file, statement, HISTORY_MESSAGE);
  },
};

function onStatement(file: MemoryFile, statement: Statement, message: string): Finding {
  const { document } = file;
  const fixes = fixesFor(
    file,
    statement,
    () => statementToRemove(document, statement),
    () => statementCommentedOut(document, statement),
  );
  return { span: statement, message, fixes };
}

function onBlocks(file: MemoryFile, span: Span, whole: Span, message: string): Finding {
  const { document } = file;
  const fixes = fixesFor(
    file,
    whole,
    () => linesToRemove(document, whole),
    () => blocksCommentedOut(document, whole),
  );
  return { span, message, fixes };
}

function fixesFor({ path, document }: MemoryFile, text: Span, cut: () => Span, comment: () => TextEdit[]): Fix[] {
  const remove: Fix = { title: "Remove it", edit: (plan) => plan.remove(path, cut()) };
  const commentOut: Fix = {
    title: "Turn it into a comment",
    edit: (plan) => {
      for (const edit of comment()) plan.replace(path, edit, edit.text);
    },
  };
  return canCommentOut(document, text) ? [remove, commentOut] : [remove];
}
