import { grouped } from "../../base/wording";
import { isWrittenByPeople } from "../../snapshot/file-traits";
import type { Check } from "../check";
import { emphasesIn } from "./emphasis";

const MAX_EMPHASES = 5;
const MAX_SHARE = 1 / 5;

export const overusedEmphasis: Check = {
  id: "overused-emphasis",
  severity: "hint",
  summary: "So many statements are emphasised that none stands out.",
  explanation: `Capitals mark a rule as more important than its neighbours, which they cannot do when the neighbours have them too.

A file is reported once, when IMPORTANT, MUST, NEVER and the like are in capitals in more than five statements, and in
more than a fifth of them. In Chinese, such a word counts when it is in bold or in 【】 by itself. Acronyms, code and headings do not count.`,
  example: {
    bad: { "CLAUDE.md": { repeat: "- NEVER round a price twice.\n", times: 6 } },
    good: { "CLAUDE.md": "- NEVER round a price twice.\n- Keep prices in cents.\n" },
  },

  *inFile(file) {
    if (file.entries.length === 0) return;
    if (!isWrittenByPeople(file)) return;
    const emphases = emphasesIn(file.document);
    const statements = file.document.statements().length;
    const [first] = emphases;
    if (!first || emphases.length <= MAX_EMPHASES || emphases.length <= statements * MAX_SHARE) return;
    const message =
      `${grouped(emphases.length)} of this file's ${grouped(statements)} statements are emphasised, ` +
      "so none stands out. Emphasise only the one or two that matter most, and give a reason for the others.";
    yield { span: first, message };
  },
};
