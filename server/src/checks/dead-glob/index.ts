import { derived } from "../../base/memo";
import { extname, join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { globRemoval, globReplacement } from "../../edits/glob-edits";
import { query } from "../../evidence/query";
import { whatHappened } from "../../evidence/removals";
import { namedPathOf } from "../../loading/glob-parts";
import { alone, type WrittenGlob } from "../../loading/rule-paths";
import { CODE_EXTENSIONS } from "../../project/file-names";
import { firstMatch } from "../../project/glob-search";
import { hasFilesWith } from "../../project/path-kind";
import type { Project } from "../../project/project";
import { authorshipQuery, followsRename, removalQuery } from "../../references/line-history";
import { globFoldersOf, misreadGlobsOf, soundGlobsOf } from "../../semantics/file-faults";
import { isRelated, type MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Check, Fix } from "../check";
import { findDeadGlobs, goneChoice, movedGlob } from "./dead-globs";
import { lostGlobQueriesIn, lostGlobsIn } from "./outside-memory";

const rule = (glob: string) => `---\npaths:\n  - "${glob}"\n---\nReturn 404 for another tenant's order.\n`;

export const deadGlob: Check = {
  id: "dead-glob",
  severity: "warning",
  summary: "A rule's glob matches no file.",
  explanation: `A rule with \`paths\` loads only when Claude opens a file that matches, so a rule whose folder has moved stops loading.
It is a warning when no glob of the rule matches, or when one names a file or a folder that is gone. If other globs match, a spare
one, such as for an extension that is not in use yet, does no harm and is not reported.

The check keeps quiet on what git ignores, on submodules, and on the user's own rules and those of templates, which serve
other projects too, and where three or more rules are for kinds of file that the project has never had.

The fixes follow a rename that git records, or else the only file or folder of that name, or remove the glob.
\`--unsafe-fixes\` applies only the first.

A skill's \`paths\`, Copilot's \`applyTo\` and Cursor's \`globs\` are reported only if git shows that their path was moved or removed.`,
  example: {
    bad: { ".claude/rules/api.md": rule("src/api/**"), "server/api/orders.ts": "" },
    good: { ".claude/rules/api.md": rule("server/api/**"), "server/api/orders.ts": "" },
  },
  readsOversized: true,
  readsRelated: true,

  queriesIn: (file, snapshot) =>
    isRelated(file)
      ? lostGlobQueriesIn(file, snapshot)
      : globsOf(file, snapshot).dead.flatMap(({ glob, gone }) => [
          formerMatchQuery(glob),
          ...(gone === undefined ? [] : [pastOf(gone, file, snapshot), authorshipQuery(snapshot)]),
        ]),

  *inFile(file, snapshot, facts) {
    if (isRelated(file)) {
      yield* lostGlobsIn(file, snapshot, facts);
      return;
    }
    const folders = globFoldersOf(file);
    const { globs, dead, neverLoads } = globsOf(file, snapshot);
    const [folder = snapshot.root] = folders;
    const hasMatched = dead.some(({ glob }) => facts.valueOf(formerMatchQuery(glob)));
    if (!hasMatched && isWaiting(file, snapshot) && hasStockOfRules(snapshot.base)) return;
    const where = folder === snapshot.root ? "" : ` in ${code(`${snapshot.label(folder)}/`)}, where its globs start`;
    const effect = neverLoads ? "Claude Code never loads this rule" : "This glob matches no file";

    for (const { glob, gone } of dead) {
      if (gone === undefined) continue;
      const removal = facts.valueOf(pastOf(gone, file, snapshot));
      const moved = movedGlob(snapshot.project, relative(snapshot.root, folder), glob.text, gone, removal);
      const isRecorded = followsRename({ file, snapshot }, glob, removal, facts);
      const cause = `there is no ${code(gone)}`;
      const advice = moved
        ? `Did you mean ${code(moved)}?`
        : neverLoads
          ? "Correct the glob."
          : "Correct or remove it.";
      yield {
        span: glob,
        removal,
        message: `${effect}: ${cause}${removal ? `, ${whatHappened(removal)}` : where}. ${advice}`,
        fixes: [
          ...(moved ? [movingFix(glob, moved, isRecorded, file)] : []),
          ...(neverLoads ? [] : [removalOf(glob, file)]),
        ],
      };
    }

    const [first, ...others] = neverLoads ? dead.filter(({ gone }) => gone === undefined).map(({ glob }) => glob) : [];
    if (first) {
      const cause = `no file matches ${code(first.text)}${others.length > 0 ? " or its other globs" : ""}`;
      const related = others.map((span) => ({ path: file.path, span, message: "This matches no file either." }));
      yield {
        span: first,
        message: `${effect}: ${cause}${where}. Correct its \`paths\`, or delete the rule.`,
        related,
      };
    }

    const reported = new Set(dead.map(({ glob }) => glob));
    for (const glob of folders.length === 1 ? globs : []) {
      const gone = reported.has(glob) ? undefined : goneChoice(snapshot.project, folder, glob);
      if (gone)
        yield {
          span: glob,
          severity: "hint",
          message: `A part of this glob matches nothing: there is no ${code(gone)}${where}.`,
        };
    }
  },
};

/** The globs that are read as they are meant, and those among them that match nothing. */
const globsOf = (file: MemoryFile, { project }: Snapshot) => globsByProject(project)(file);

const globsByProject = derived((project: Project) => derived((file: MemoryFile) => sortGlobs(file, project)));

function sortGlobs(file: MemoryFile, project: Project) {
  const misread = new Set(misreadGlobsOf(file, project).map(({ glob }) => glob));
  const positive = file.scope === "project" ? soundGlobsOf(file).filter(({ text }) => !text.startsWith("!")) : [];
  const globs = positive.filter((glob) => !misread.has(glob));
  const dead = findDeadGlobs(project, globFoldersOf(file), globs);
  return { globs, dead, neverLoads: dead.length === positive.length };
}

/** Whether a rule never loads, and each of its globs lacks a kind of file and not a place. */
function isWaiting(file: MemoryFile, snapshot: Snapshot): boolean {
  const { dead, neverLoads } = globsOf(file, snapshot);
  const isUnused = (extension: string) => CODE_EXTENSIONS.has(extension) && !hasFilesWith(snapshot.index, extension);
  return (
    neverLoads &&
    dead.length > 0 &&
    dead.every(({ glob, gone }) => (gone ? isUnused(extname(glob.text)) : namedPathOf(glob.text) === ""))
  );
}

/** A file that the glob would match and that the project has lost, as in a move to another language. */
const formerMatchQuery = (glob: WrittenGlob) =>
  query(["once matched", glob.text], async (history) => firstMatch((await history.deletions()).index, "", alone(glob)));

/** A team that keeps one set of rules for all its projects has this many that wait for other languages. */
const MIN_STOCK = 3;

const hasStockOfRules = derived(
  (base: Snapshot) => base.memoryFiles().filter((file) => isWaiting(file, base)).length >= MIN_STOCK,
);

const pastOf = (gone: string, file: MemoryFile, snapshot: Snapshot) =>
  removalQuery(snapshot, relative(snapshot.root, join(globFoldersOf(file)[0] ?? snapshot.root, gone)));

const movingFix = (glob: WrittenGlob, moved: string, isRecorded: boolean, { path, document }: MemoryFile): Fix => ({
  title: `Change to ${moved}`,
  warrant: isRecorded ? "recorded-rename" : undefined,
  edit: (plan) => plan.replaceExactly(path, globReplacement(document, glob, moved)),
});

/** The rule must have a live glob, since without any it would load always. */
const removalOf = (glob: WrittenGlob, { path, document }: MemoryFile): Fix => ({
  title: "Remove this glob",
  edit: (plan) => plan.replaceExactly(path, globRemoval(document, glob)),
});
