import { unique, uniqueBy } from "../base/collections";
import { basename, dirname, join, relative } from "../base/paths";
import { FILE_START } from "../base/span";
import { code, counted, listed } from "../base/wording";
import type { PlanBuilder } from "../edits/plan-builder";
import { roleOf } from "../loading/locations";
import { sentTextOfFile } from "../loading/sent-text";
import { SKILL_FILE } from "../loading/skills";
import { otherToolOf, otherToolsRulesOf } from "../project/other-tools";
import { isInView } from "../project/project";
import { addRenames } from "../refactors/rename";
import { pathToImport } from "../semantics/imports/import-faults";
import {
  findDanglingLinks,
  findMisnamed,
  findScopedRulesFromOutside,
  rulesFoldersOf,
  targetOfLinkAsText,
  type Misnamed,
} from "../semantics/unloadable";
import type { Snapshot } from "../snapshot/snapshot";
import { spellImport } from "../syntax/imports";
import { firstInvalidOf } from "../workspace/encoding";
import { textOf } from "../workspace/workspace";
import type { Check, FindingInFile, Fix } from "./check";

const LINK_AS_TEXT = "this is text in place of a symlink, as git writes it on Windows without `core.symlinks`";
const REPLACEMENT = "\ufffd";
const INVALID_BYTES = `bytes that are not valid UTF-8, which Claude Code reads as ${code(REPLACEMENT)}`;

export const unloadedFile: Check = {
  id: "unloaded-file",
  severity: "warning",
  summary: "A file is plainly meant to load, and cannot.",
  explanation: `Claude Code looks for exact names, and for \`*.md\` under \`.claude/rules/\`. It ignores \`claude.md\` (on Linux), \`.mdc\` files,
\`.claude.local.md\`, \`.claude/rules.md\`, a skill that is not \`.claude/skills/NAME/SKILL.md\`,
\`.claude/rule/\`, links that lead nowhere, rules with \`paths\` that are linked from outside the project, and files over 4 MiB.
A UTF-16 file arrives as garbage, and so does each byte that is not valid UTF-8, as in GBK or Latin-1 text: the finding is at
the first. A symlink that git checked out as text arrives as one path.

A project whose only rules are for Cursor, Copilot or the like gets one finding.

The check keeps quiet on a page such as \`docs/claude.md\`, and on a misnamed file that is imported. The fixes rename the file,
convert UTF-16 to UTF-8, or replace the text of a link with an import. Rulelens guesses no other encoding.`,
  example: {
    bad: { ".claude/rules/money.mdc": "Store money as whole cents.\n" },
    good: { ".claude/rules/money.md": "Store money as whole cents.\n" },
  },
  readsOversized: true,

  *inFile({ path, document, scope }, snapshot) {
    yield* misencoded(snapshot, path);
    const target = scope === "auto-memory" ? undefined : targetOfLinkAsText(snapshot, path, document);
    if (target === undefined || snapshot.workspace.kindOf(target) !== "file") return;
    const span = { start: 0, end: document.text.trimEnd().length };
    const spelt = spellImport(pathToImport(snapshot.project, path, target));
    yield {
      span,
      message: `Claude gets only this path, not the file: ${LINK_AS_TEXT}. Write ${code(spelt)}, which works everywhere.`,
      fixes: [
        {
          title: `Replace with ${spelt}`,
          edit: (plan) => plan.replace(path, span, spelt),
        },
      ],
    };
  },

  *inLoadGraph(snapshot) {
    yield* brokenLinks(snapshot);
    yield* linkedFromOutside(snapshot);
    for (const path of importedNonMarkdown(snapshot)) yield* misencoded(snapshot, path);
  },

  inProject: (snapshot) => [...misnamed(snapshot), ...tooLarge(snapshot), ...forOtherToolsOnly(snapshot)],
};

function* misencoded({ workspace }: Snapshot, path: string): Iterable<FindingInFile> {
  const file = workspace.read(path);
  if ("problem" in file) return;
  const { text, encoding, intended } = file;
  if (intended !== undefined) {
    const convert: Fix = { title: "Convert to UTF-8", edit: (plan) => plan.recode(path, text, intended) };
    yield {
      path,
      span: FILE_START,
      message: "Claude gets garbage from this file: it is UTF-16, and Claude Code reads it as UTF-8. Save it as UTF-8.",
      fixes: intended.includes(REPLACEMENT) ? [] : [convert],
    };
  } else if (encoding === "unknown") {
    const start = firstInvalidOf(file);
    const isUnsent = text.includes(REPLACEMENT) && !sentTextOfFile(file).text.includes(REPLACEMENT);
    const effect = isUnsent
      ? `This file has ${INVALID_BYTES}. So far they are only in frontmatter or comments, which Claude does not get.`
      : `Claude gets garbage from this file: it has ${INVALID_BYTES}.`;
    yield {
      path,
      span: start === undefined ? FILE_START : { start, end: start + 1 },
      message: `${effect} Open it in the encoding that it was written in, and save it as UTF-8.`,
    };
  }
}

/** These load, but are no memory files, so `inFile` never sees them. */
function importedNonMarkdown(snapshot: Snapshot): string[] {
  const { entries, files } = snapshot.inventory();
  const paths = entries.flatMap(({ via, realPath }) => (via && !files.has(realPath) ? realPath : []));
  return unique(paths).filter((path) => isInView(snapshot.project, path));
}

function* misnamed(snapshot: Snapshot): Iterable<FindingInFile> {
  const all = findMisnamed(snapshot, snapshot.inventory());
  yield* misplacedSkills(
    snapshot,
    all.filter(({ intended }) => basename(intended) === SKILL_FILE),
  );
  for (const { path, intended } of all.filter((file) => basename(file.intended) !== SKILL_FILE)) {
    const name = dirname(path) === dirname(intended) ? basename(intended) : snapshot.label(intended);
    const isCaseOnly = path.toLowerCase() === intended.toLowerCase() && !/\.claude\/rules\/.*\.(?:MD|Md)$/.test(path);
    const isTaken = (snapshot.workspace.realPath(intended) ?? path) !== path;
    const isRule = roleOf(intended)?.kind === "rule" && dirname(path) === dirname(intended);
    const cause = isRule ? "the name of a rule must end in `.md`" : `it looks for ${code(name)}`;
    const effect = `Claude Code never loads this file${isCaseOnly ? " on Linux" : ""}: ${cause}.`;
    const rename: Fix = {
      title: `Rename to ${name}`,
      edit: (plan) => addRenames(plan, snapshot, [{ from: path, to: intended }]),
    };
    const advice = isTaken ? "Move the text there, or import this file." : "Rename it.";
    yield { path, span: FILE_START, message: `${effect} ${advice}`, fixes: isTaken ? [] : [rename] };
  }
}

function* misplacedSkills(snapshot: Snapshot, [first, ...others]: readonly Misnamed[]): Iterable<FindingInFile> {
  if (!first) return;
  // A skill's other files move with it.
  const moves = uniqueBy([first, ...others], ({ intended }) => intended).map(({ path, intended }) =>
    basename(path) === SKILL_FILE ? { from: dirname(path), to: dirname(intended) } : { from: path, to: intended },
  );
  const edit = (plan: PlanBuilder) => addRenames(plan, snapshot, moves);
  yield {
    path: first.path,
    span: FILE_START,
    message: `Claude Code never finds this skill${others.length > 0 ? ` or ${counted(others.length, "other")}` : ""}: it looks for ${code(snapshot.label(first.intended))}. Move it there.`,
    related: others.map(({ path, intended }) => ({
      path,
      span: FILE_START,
      message: `This belongs at ${code(snapshot.label(intended))}.`,
    })),
    fixes: [{ title: `Move ${counted(moves.length, "skill")} into place`, edit }],
  };
}

function* brokenLinks(snapshot: Snapshot): Iterable<FindingInFile> {
  for (const { path, link } of findDanglingLinks(snapshot, snapshot.inventory())) {
    const message = `Claude Code loads nothing here: this link leads to ${code(link)}, which does not exist. Point it at the right place, or delete it.`;
    yield { path, span: FILE_START, message };
  }
  for (const path of rulesFoldersOf(snapshot)) {
    const text = snapshot.workspace.kindOf(path) === "file" ? textOf(snapshot.workspace, path) : undefined;
    const target = text && targetOfLinkAsText(snapshot, path, { text });
    if (!target) continue;
    const message = `Claude Code loads no rule from ${code(relative(dirname(path), target))}: ${LINK_AS_TEXT}. Turn on \`core.symlinks\`, or move the rules here.`;
    yield { path, span: FILE_START, message };
  }
}

function* linkedFromOutside(snapshot: Snapshot): Iterable<FindingInFile> {
  const message =
    "Claude Code never loads this rule: it has `paths`, and is linked from outside the project. Copy it here, or link it from `~/.claude/rules/`.";
  for (const path of findScopedRulesFromOutside(snapshot, snapshot.inventory()))
    yield { path, span: FILE_START, message };
}

function* tooLarge(snapshot: Snapshot): Iterable<FindingInFile> {
  const refusals = snapshot
    .inventory()
    .refusals.filter(({ reason, path }) => reason === "too-large" && isInView(snapshot.project, path));
  for (const { path, via } of uniqueBy(refusals, (refusal) => refusal.via?.import ?? refusal.path)) {
    const message = `Claude Code never loads ${via ? code(snapshot.label(path)) : "this file"}: it is larger than 4 MiB. Keep what Claude always needs, and move the rest to a file that it can search.`;
    yield via
      ? { path: via.importer.realPath, span: snapshot.spanOf(via), message }
      : { path, span: FILE_START, message };
  }
}

function* forOtherToolsOnly(snapshot: Snapshot): Iterable<FindingInFile> {
  const hasOwn = snapshot.inventory().slots.some(({ path }) => snapshot.inProject(path) !== undefined);
  const rules = hasOwn ? [] : otherToolsRulesOf(snapshot.index);
  if (rules[0] === undefined) return;
  const tools = listed(unique(rules.flatMap((file) => otherToolOf(file) ?? [])));
  yield {
    path: join(snapshot.root, rules[0]),
    span: FILE_START,
    message: `Claude Code reads none of this project's rules: it has only ${counted(rules.length, "file")} for ${tools}. Copy them to \`.claude/rules/\`, with any globs under \`paths\`.`,
  };
}
