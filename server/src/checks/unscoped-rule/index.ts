import { contains, FILE_START, startingIn, textAt } from "../../base/span";
import { code, counted, listed } from "../../base/wording";
import { estimateTokens } from "../../loading/sent-text";
import { operationRulesIn } from "../../prose/operations";
import { CONFIDENT, PLAUSIBLE, proposeScope } from "../../semantics/scope/scope-proposal";
import { loadsAtLaunch } from "../../snapshot/file-traits";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import type { Check, Finding, Fix } from "../check";
import { clarityOf, isSurvey } from "./clarity";

const MIN_CONFIDENCE = { named: PLAUSIBLE, evident: CONFIDENT, unclear: Infinity };
/** A shorter section saves too little to earn a file of its own. */
const MIN_STATEMENTS = 3;
const MAX_FURTHER_GLOBS = 2;
/** The author has chosen a scope already. If Claude Code does not honour it, another check says why. */
const SCOPE_KEY = /^(?:paths?|globs|applyTo|alwaysApply) *:/im;

export const unscopedRule: Check = {
  id: "unscoped-rule",
  severity: "hint",
  summary: "A section that loads at launch is about one part of the tree.",
  explanation: `It is paid for in every conversation, also in those that never touch that part. In a path-scoped rule it
loads when Claude opens a file that matches.

The check goes by the section's heading, the paths that it names, and the files that use its names. It keeps quiet on short sections, on those that
span the tree, and on those with a rule about commits, pushes or deploys, which is needed before any file is opened.`,
  example: {
    bad: {
      "CLAUDE.md":
        "# Shop\n\n- Keep prices in cents.\n\n## Billing (`billing/`)\n\n- Invoices are numbered by year.\n" +
        "- A credit note names its invoice.\n- Tax is rounded once.\n",
      "billing/invoice.ts": "",
      "web/app.ts": "",
    },
    good: {
      ".claude/rules/billing.md": '---\npaths: ["billing/**"]\n---\n- Invoices are numbered by year.\n',
      "billing/invoice.ts": "",
    },
  },

  *inFile(file, snapshot) {
    if (!loadsAtLaunch(file) || snapshot.inProject(file.path) === undefined) return;
    const { document } = file;
    if (SCOPE_KEY.test(document.text.slice(0, document.bodyStart))) return;
    let reported: Section | undefined;
    for (const section of document.sections()) {
      if ((reported && contains(reported, section)) || !couldMove(file, section)) continue;
      const globs = scopeOf(section, file, snapshot);
      if (globs.length === 0) continue;
      reported = section;
      yield findingOn(file, section, globs);
    }
  },
};

/** Empty unless it is plain. */
function scopeOf(section: Section, file: MemoryFile, snapshot: Snapshot): readonly string[] {
  if (isSurvey(section)) return [];
  const { subject, confidence } = proposeScope(snapshot, file, section, () => undefined);
  if (subject.length === 0 || confidence < MIN_CONFIDENCE[clarityOf(file.document, section, subject)]) return [];
  // Only now is it worth a search. If its names are used all over the tree, it is about no one part after all.
  const { globs } = proposeScope(snapshot, file, section, () => undefined);
  return globs.length <= subject.length + MAX_FURTHER_GLOBS && subject.every((glob) => globs.includes(glob))
    ? globs
    : [];
}

function couldMove(file: MemoryFile, section: Section): boolean {
  const { document } = file;
  if (startingIn(document.statements(), section).length < MIN_STATEMENTS) return false;
  // The title of a CLAUDE.md names the project, even if a folder has the same name.
  if (isWholeFile(document, section) && file.kind !== "rule") return false;
  // No `paths` can hold back a rule that is imported.
  if (isWholeFile(document, section) && file.entries.some(({ via }) => via)) return false;
  return (
    startingIn(document.imports(), section).length === 0 && startingIn(operationRulesIn(document), section).length === 0
  );
}

function findingOn(file: MemoryFile, section: Section, globs: readonly string[]): Finding {
  const { path, document } = file;
  const tokens = counted(estimateTokens(textAt(document.text, section)), "token");
  const scope = listed(globs.map((glob) => code(glob)));
  const fix: Fix = isWholeFile(document, section)
    ? { title: `Load this rule only for ${scope}`, refactor: "scope-rule", target: { path, span: FILE_START } }
    : {
        title: `Move ${code(section.title.replaceAll("`", ""), 40)} to a rule for ${scope}`,
        refactor: "move-to-rule",
        target: { path, span: section },
      };
  return {
    span: section.heading,
    message:
      `Claude Code sends this section (~${tokens}) in every conversation, though it is about ${scope}. ` +
      "In a path-scoped rule it would load only with those files.",
    fixes: [{ ...fix, answers: { paths: [...globs] } }],
  };
}

const isWholeFile = (document: Document, section: Section): boolean =>
  startingIn(document.statements(), section).length === document.statements().length && !section.parent;
