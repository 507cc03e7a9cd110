import { closest } from "../base/closest";
import { basename, dirname, extname, join } from "../base/paths";
import { textAt } from "../base/span";
import { code } from "../base/wording";
import type { PlanBuilder } from "../edits/plan-builder";
import { Facts } from "../evidence/facts";
import { whatHappened } from "../evidence/removals";
import { authorshipQuery, followsRename, removalQuery } from "../references/line-history";
import { importFaultsOf } from "../semantics/file-faults";
import { pathToImport, type MissingImport, type Misspelt } from "../semantics/imports/import-faults";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { spellImport } from "../syntax/imports";
import type { Check, Finding, Fix } from "./check";

/** Shorter names, such as `api` and `app`, are alike by chance. */
const MIN_MISTYPED_LENGTH = 4;

export const deadImport: Check = {
  id: "dead-import",
  severity: "error",
  summary: "An import names no file.",
  explanation: `Claude Code drops such an import without a word. The usual cause is a path that is written from the project root:
an import starts from the folder of the file that holds it. A path in the wrong letter case or Unicode form counts on
every system, because it fails on Linux.

The check keeps quiet on npm scopes, decorators, handles, e-mail addresses, aliases such as \`@/lib\`, placeholders, and
targets that git ignores or that are not checked out. Targets outside the project are checked only with \`--user\`.

The fixes point the import at where git says that the file went, or else at the one file that it can mean or whose name is nearly the same, create the file, or put the text in backticks. Only
fixing the letter case is safe, and \`--unsafe-fixes\` adds only a rename that git records.`,
  example: {
    bad: { ".claude/CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Indent with tabs.\n" },
    good: { ".claude/CLAUDE.md": "@../docs/style.md\n", "docs/style.md": "Indent with tabs.\n" },
  },
  readsOversized: true,

  queriesIn: (file, snapshot) =>
    importFaultsOf(file, snapshot.project).flatMap((fault) =>
      fault.kind === "missing" ? [pastOf(fault, snapshot), authorshipQuery(snapshot)] : [],
    ),

  *inFile(file, snapshot, facts) {
    for (const fault of importFaultsOf(file, snapshot.project)) {
      if (fault.kind === "misspelt") yield misspelt(fault, file, snapshot);
      else if (fault.kind === "missing") yield missing(fault, file, snapshot, facts);
    }
  },
};

function misspelt(fault: Misspelt, { path }: MemoryFile, snapshot: Snapshot): Finding {
  const right = spellImport(pathToImport(snapshot.project, path, fault.meant, fault.path));
  const difference = right.normalize() === spellImport(fault.path).normalize() ? "Unicode form" : "letter case";
  return {
    span: fault,
    message: `This import fails on Linux: its ${difference} is not that of ${code(snapshot.label(fault.meant))}. Write ${code(right)}.`,
    fixes: [{ title: `Change to ${right}`, warrant: "respelling", edit: (plan) => plan.replace(path, fault, right) }],
  };
}

const pastOf = ({ target }: MissingImport, snapshot: Snapshot) =>
  removalQuery(snapshot, snapshot.inProject(target) ?? target);

/** The file of the same folder whose name differs only by a slip of the keys. */
function mistypedFor({ target }: MissingImport, { path }: MemoryFile, snapshot: Snapshot): string | undefined {
  const { workspace } = snapshot;
  const [folder, name, extension] = [dirname(target), basename(target), extname(target)];
  const length = name.length - extension.length;
  if (length < MIN_MISTYPED_LENGTH || snapshot.inProject(folder) === undefined || workspace.readLink(target))
    return undefined;
  // `step-3.md` is the next of a series, and no slip for `step-2.md`.
  const digitsOf = (text: string) => text.replace(/\D/g, "");
  const siblings = workspace
    .list(folder)
    .filter((other) => extname(other) === extension && digitsOf(other) === digitsOf(name))
    .filter((other) => join(folder, other) !== path && workspace.kindOf(join(folder, other)) === "file");
  const meant = closest(name, siblings, length > MIN_MISTYPED_LENGTH ? 2 : 1);
  return meant && join(folder, meant);
}

function missing(fault: MissingImport, file: MemoryFile, snapshot: Snapshot, facts: Facts): Finding {
  const { path, document } = file;
  const { target } = fault;
  const { root } = snapshot;
  const removal = facts.valueOf(pastOf(fault, snapshot));
  const meant = removal
    ? removal.successor && join(root, removal.successor)
    : (fault.meant ?? mistypedFor(fault, file, snapshot));
  const right = meant && spellImport(pathToImport(snapshot.project, path, meant, fault.path));
  const fixes: Fix[] = [];
  const respell = (plan: PlanBuilder, spelt: string) => plan.replace(path, fault, fault.isGlued ? `${spelt} ` : spelt);
  if (right) {
    const warrant = followsRename({ file, snapshot }, fault, removal, facts) ? "recorded-rename" : undefined;
    fixes.push({ title: `Change to ${right}`, warrant, edit: (plan) => respell(plan, right) });
  }
  const link = snapshot.workspace.readLink(target);
  if (link === undefined && extname(target) === ".md" && snapshot.inProject(target) !== undefined) {
    const spelt = spellImport(fault.path);
    const isWellWritten = !fault.isGlued && spelt === textAt(document.text, fault);
    // An empty file would not load either.
    const heading = `# ${basename(target).slice(0, -".md".length)}\n`;
    fixes.push({
      title: `Create ${snapshot.label(target)}`,
      edit: (plan) => (isWellWritten ? plan : respell(plan, spelt)).create(target, heading),
    });
  }
  fixes.push({
    title: "Put it in backticks, so that it is no import",
    edit: (plan) => plan.replace(path, fault, `\`${textAt(document.text, fault)}\``),
  });

  const startsElsewhere = dirname(path) !== snapshot.root && !/^[~/]/.test(fault.path);
  const absence = removal
    ? `it names ${code(fault.path)}, ${whatHappened(removal)}`
    : startsElsewhere
      ? `${code(fault.path)} is looked for in ${code(`${snapshot.label(dirname(path))}/`)}, and is not there`
      : `there is no ${code(fault.path)}`;
  const cause = link === undefined ? absence : `${code(fault.path)} is a link to ${code(link)}, which does not exist`;
  const advice = right
    ? `Did you mean ${code(right)}?`
    : "Correct the path, or put it in backticks if it is no import.";
  return { span: fault, message: `Claude Code never loads this import: ${cause}. ${advice}`, fixes, removal };
}
