import { uniqueBy } from "../base/collections";
import { basename, dirname, relative } from "../base/paths";
import { FILE_START } from "../base/span";
import { code } from "../base/wording";
import { roleOf } from "../loading/locations";
import { pathToImport } from "../project/faults/import-faults";
import { isInView } from "../project/faults/project-view";
import {
  findDanglingLinks,
  findMisnamed,
  findScopedRulesFromOutside,
  rulesFoldersOf,
  targetOfLinkAsText,
} from "../reach/unloadable";
import type { Snapshot } from "../snapshot";
import { spellImport } from "../syntax/imports";
import { textOf } from "../workspace/workspace";
import type { Check, Finding, Fix } from "./check";

type Findings = Iterable<Finding & { path: string }>;

const LINK_AS_TEXT = "this is a symlink that git checked out as text, as it does on Windows without `core.symlinks`";

export const unloadedFile: Check = {
  id: "unloaded-file",
  severity: "warning",
  summary: "A file is plainly meant to load, and cannot.",
  explanation: `Claude Code looks for exact names, and for \`*.md\` under \`.claude/rules/\`. It passes over \`claude.md\` (on Linux), \`.mdc\` files,
\`.claude/rule/\`, links that lead nowhere, rules with \`paths\` that are linked from outside the project, and files over 4 MiB.
A UTF-16 file arrives as garbage, and a symlink that git checked out as text arrives as one path.

The check keeps quiet on a page such as \`docs/claude.md\`, and on a file that is imported. The fixes rename the file, convert
it to UTF-8, or replace the text of a link with an import.`,
  example: {
    bad: { ".claude/rules/money.mdc": "Store money as whole cents.\n" },
    good: { ".claude/rules/money.md": "Store money as whole cents.\n" },
  },
  readsOversized: true,

  *inFile({ path, document, scope }, snapshot) {
    const file = snapshot.workspace.read(path);
    if ("text" in file && file.intended !== undefined) {
      const { text, intended } = file;
      const isDamaged = intended.includes("\ufffd");
      yield {
        span: FILE_START,
        message:
          "Claude gets garbage from this file: it is UTF-16, and Claude Code reads it as UTF-8. Save it as UTF-8.",
        fixes: isDamaged
          ? []
          : [{ title: "Convert to UTF-8", safe: false, edit: (plan) => plan.recode(path, text, intended) }],
      };
    }
    const target = scope === "auto-memory" ? undefined : targetOfLinkAsText(snapshot, path, document);
    if (target === undefined || snapshot.workspace.kindOf(target) !== "file") return;
    const span = { start: 0, end: document.text.trimEnd().length };
    const spelt = spellImport(pathToImport(snapshot, path, target));
    yield {
      span,
      message: `Claude gets only this path, not the file: ${LINK_AS_TEXT}. Write ${code(spelt)}, which works everywhere.`,
      fixes: [{ title: `Replace with ${spelt}`, safe: false, edit: (plan) => plan.replace(path, span, spelt) }],
    };
  },

  *inProject(snapshot) {
    yield* misnamed(snapshot);
    yield* brokenLinks(snapshot);
    yield* linkedFromOutside(snapshot);
    yield* tooLarge(snapshot);
  },
};

function* misnamed(snapshot: Snapshot): Findings {
  for (const { path, intended } of findMisnamed(snapshot, snapshot.inventory())) {
    const name = dirname(path) === dirname(intended) ? basename(intended) : snapshot.label(intended);
    const isCaseOnly = path.toLowerCase() === intended.toLowerCase() && !/\.claude\/rules\/.*\.(?:MD|Md)$/.test(path);
    const isTaken = (snapshot.workspace.realPath(intended) ?? path) !== path;
    const isRule = roleOf(intended)?.kind === "rule" && dirname(path) === dirname(intended);
    const cause = isRule ? "the name of a rule must end in `.md`" : `it looks for ${code(name)}`;
    const effect = `Claude Code never loads this file${isCaseOnly ? " on Linux" : ""}: ${cause}.`;
    const rename: Fix = { title: `Rename to ${name}`, safe: false, edit: (plan) => plan.rename(path, intended) };
    const advice = isTaken ? "Move the text there, or import this file." : "Rename it.";
    yield { path, span: FILE_START, message: `${effect} ${advice}`, fixes: isTaken ? [] : [rename] };
  }
}

function* brokenLinks(snapshot: Snapshot): Findings {
  for (const { path, link } of findDanglingLinks(snapshot, snapshot.inventory())) {
    const message = `Claude Code loads nothing here: this link leads to ${code(link)}, which does not exist. Point it at the right place, or delete it.`;
    yield { path, span: FILE_START, message };
  }
  for (const path of rulesFoldersOf(snapshot)) {
    const text = snapshot.workspace.kindOf(path) === "file" ? textOf(snapshot.workspace, path) : undefined;
    const target = text && targetOfLinkAsText(snapshot, path, { text });
    if (!target) continue;
    const message = `Claude Code loads no rule from ${code(relative(dirname(path), target))}: ${LINK_AS_TEXT}. Switch that on, or move the rules here.`;
    yield { path, span: FILE_START, message };
  }
}

function* linkedFromOutside(snapshot: Snapshot): Findings {
  const message =
    "Claude Code never loads this rule: it has `paths`, and is linked from outside the project. Copy it here, or link it from `~/.claude/rules/`.";
  for (const path of findScopedRulesFromOutside(snapshot, snapshot.inventory()))
    yield { path, span: FILE_START, message };
}

function* tooLarge(snapshot: Snapshot): Findings {
  const refusals = snapshot
    .inventory()
    .refusals.filter(({ reason, path }) => reason === "too-large" && isInView(snapshot, path));
  for (const { path, via } of uniqueBy(refusals, (refusal) => refusal.via?.import ?? refusal.path)) {
    const message = `Claude Code never loads ${via ? code(snapshot.label(path)) : "this file"}: it is larger than 4 MiB. Keep what Claude always needs, and move the rest to a file that it can search.`;
    yield via ? { path: via.importer.realPath, span: via.import, message } : { path, span: FILE_START, message };
  }
}
