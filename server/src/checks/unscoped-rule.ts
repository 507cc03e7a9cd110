import { only, sum } from "../base/collections";
import { basename } from "../base/paths";
import { contains, FILE_START, startingIn, textAt } from "../base/span";
import { code, counted, listed } from "../base/wording";
import { literalNamesOf } from "../loading/glob-parts";
import { estimateTokens } from "../loading/sent-text";
import { operationRulesIn } from "../prose/operations";
import { says } from "../prose/sentence";
import { fold } from "../prose/tokens";
import { passageOf } from "../refactors/move/passage";
import { piecesAt } from "../refactors/move/selection";
import { largeSavingOf } from "../semantics/launch-cost";
import { CONFIDENT, proposeScope } from "../semantics/scope/scope-proposal";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Document } from "../syntax/document";
import type { Section } from "../syntax/sections";
import type { Check, Finding, Fix } from "./check";
import { longList, ONLY_IF_COSTLY, SMALL_BUDGET } from "./costly-example";

/** A folder with more of the project's files than this is no one part of it. */
const MAX_SHARE = 0.5;
/** Fewer are not worth a file of their own. */
const MIN_STATEMENTS = 3;
/** The author has chosen a scope already. If Claude Code does not honour it, another check says why. */
const SCOPE_KEY = /^(?:paths?|globs|applyTo|alwaysApply) *:/im;

export const unscopedRule: Check = {
  id: "unscoped-rule",
  severity: "hint",
  summary: "A section that loads at launch is about one part of the project.",
  explanation: `It costs tokens in every conversation, also in those that never touch that part. In a path-scoped rule it
loads when Claude opens a file that matches.

The heading must name a folder, which holds at most half of the project's files. The check keeps quiet on a section with a rule about
commits, pushes or deploys, which is needed before any file is opened. ${ONLY_IF_COSTLY}`,
  example: {
    bad: {
      ...SMALL_BUDGET,
      "CLAUDE.md": `# Shop\n\n- Keep prices in cents.\n\n## Billing (\`billing/\`)\n\n${longList((kind) => `- An invoice of kind ${kind} is numbered by year, names the order that it belongs to, and has its tax rounded once, on the total.`)}`,
      "billing/invoice.ts": "",
      "web/app.ts": "",
    },
    good: {
      ...SMALL_BUDGET,
      ".claude/rules/billing.md": '---\npaths: ["billing/**"]\n---\n- Invoices are numbered by year.\n',
      "billing/invoice.ts": "",
    },
  },
  isAboutLaunchCost: true,

  *inFile(file, snapshot) {
    if (snapshot.inProject(file.path) === undefined) return;
    const { document } = file;
    if (SCOPE_KEY.test(document.text.slice(0, document.bodyStart))) return;
    let reported: Section | undefined;
    for (const section of document.sections()) {
      if ((reported && contains(reported, section)) || !couldMove(file, section)) continue;
      const globs = largeSavingOf(snapshot, document, section) ? scopeOf(section, file, snapshot) : [];
      if (globs.length === 0 || movingStatementsIn(document, section) < MIN_STATEMENTS) continue;
      reported = section;
      yield findingOn(file, section, globs);
    }
  },
};

/** Advice that nobody asked for needs a scope that a reader sees at once. Empty unless the heading gives one. */
function scopeOf(section: Section, file: MemoryFile, snapshot: Snapshot): readonly string[] {
  const { index } = snapshot;
  const { subject, confidence } = proposeScope(snapshot, file, section, () => undefined);
  const folder = literalNamesOf(only(subject) ?? "").join("/");
  if (folder === "" || !index.hasFolder(folder) || index.filesUnder(folder).length > index.files.length * MAX_SHARE)
    return [];
  // A title's words often match some folder by chance. They count only in the title of a whole rule, which has one subject.
  const isSpelled = section.title.includes(folder.includes("/") ? folder : `${folder}/`);
  const isNamed =
    confidence >= CONFIDENT &&
    isWholeFile(file.document, section) &&
    fold(section.title).includes(fold(basename(folder)));
  return (isSpelled || isNamed) && !says(section.title, "mapTitles") ? subject : [];
}

function couldMove(file: MemoryFile, section: Section): boolean {
  const { document } = file;
  // The title of a CLAUDE.md names the project, even if a folder has the same name.
  if (isWholeFile(document, section) && file.kind !== "rule") return false;
  return (
    startingIn(document.imports(), section).length === 0 && startingIn(operationRulesIn(document), section).length === 0
  );
}

/** Footnotes and the definitions of links stay where they are, so they do not count. */
const movingStatementsIn = (document: Document, section: Section): number =>
  sum(
    [...passageOf(document, piecesAt(document, section)).cut],
    (piece) => startingIn(document.statements(), piece).length,
  );

function findingOn(file: MemoryFile, section: Section, globs: readonly string[]): Finding {
  const { path, document } = file;
  const tokens = counted(estimateTokens(textAt(document.text, section)), "token");
  const scope = listed(globs.map((glob) => code(glob)));
  const fix: Fix = isWholeFile(document, section)
    ? { title: "Load this rule only for some files", refactor: "scope-rule", target: { path, span: FILE_START } }
    : {
        title: `Move ${code(section.title.replaceAll("`", ""), 40)} to a path-scoped rule`,
        refactor: "move-to-rule",
        target: { path, span: section },
      };
  return {
    span: section.heading,
    message:
      `Claude Code loads this section (~${tokens}) in every conversation, though it is about ${scope}. ` +
      "In a path-scoped rule it would load only with those files.",
    // The refactor searches for other files that need the text, which is too slow for a check.
    fixes: [fix],
  };
}

const isWholeFile = (document: Document, section: Section): boolean =>
  startingIn(document.statements(), section).length === document.statements().length && !section.parent;
