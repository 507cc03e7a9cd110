import { blocksCommentedOut, canCommentOut } from "../../edits/comment-out";
import { linesToRemove } from "../../edits/removal";
import { largeSavingOf } from "../../semantics/launch-cost";
import type { Check, Fix } from "../check";
import { longList, ONLY_IF_COSTLY, SMALL_BUDGET } from "../costly-example";
import { changeLogsIn } from "./history";
import { copiedListingsIn } from "./repeats";

const copyOf = (tasks: string) =>
  `This list costs tokens each time it loads, and Claude can read ${tasks}. ` +
  "Keep only the entries that explain something or warn of a pitfall.";

const LISTING_MESSAGES: Readonly<Record<string, string>> = {
  files:
    "This directory tree costs tokens each time it loads, and Claude can list the files itself. " +
    "Keep only what the file names do not make clear.",
  script: copyOf("the scripts in `package.json`"),
  target: copyOf("the makefile's targets"),
  recipe: copyOf("the justfile's recipes"),
};
const HISTORY_MESSAGE =
  "This history costs tokens each time it loads, and gives Claude no instruction. " +
  "Say what is true today, and leave the rest to git or to a comment.";

export const inferable: Check = {
  id: "inferable",
  severity: "hint",
  summary: "Text tells Claude what it can read from the project.",
  explanation: `Such text costs tokens each time the file loads, and goes stale when the project changes. The check finds:

- a directory tree, or a copy of the scripts, make targets or just recipes, with a few words an entry at most
- a change log

${ONLY_IF_COSTLY}
It keeps quiet on text that adds a reason or a warning. One fix removes the text. The other turns it into a top-level
comment, which people can still read and Claude does not get.`,
  example: {
    bad: {
      ...SMALL_BUDGET,
      "CLAUDE.md": `## Changelog\n\n${longList((month) => `- 2025-${month}-01: Upgraded the payment gateway, fixed the rounding of refunds, and removed the old home page from the storefront.`)}`,
    },
    good: { ...SMALL_BUDGET, "CLAUDE.md": "- Name each queue after its consumer.\n" },
  },
  isAboutLaunchCost: true,

  inFile(file, snapshot) {
    const { path, document } = file;
    const { sections, lists } = changeLogsIn(document);
    const passages = [
      ...copiedListingsIn(file, snapshot).map(({ of, block, whole }) => ({
        span: block,
        whole,
        message: LISTING_MESSAGES[of] ?? copyOf("the file that defines these tasks"),
      })),
      ...sections.map((section) => ({ span: section.heading, whole: section, message: HISTORY_MESSAGE })),
      ...lists.map((list) => ({ span: list, whole: list, message: HISTORY_MESSAGE })),
    ];
    return passages.flatMap(({ span, whole, message }) => {
      const remove: Fix = { title: "Remove it", edit: (plan) => plan.remove(path, linesToRemove(document, whole)) };
      const commentOut: Fix = {
        title: "Turn it into a comment",
        edit: (plan) => blocksCommentedOut(document, whole).map((edit) => plan.replace(path, edit, edit.text)),
      };
      return largeSavingOf(snapshot, document, whole)
        ? { span, message, fixes: canCommentOut(document, whole) ? [remove, commentOut] : [remove] }
        : [];
    });
  },
};
