/** Keeps a rule's globs on the files and folders that they name. */
import { groupBy, unique } from "../../base/collections";
import { basename, dirname, isInside, join, relative } from "../../base/paths";
import { textAt } from "../../base/span";
import { escapeRegExp } from "../../base/wording";
import { yamlString } from "../../edits/paths-frontmatter";
import type { TextEdit } from "../../edits/plan";
import { expandBraces } from "../../loading/braces";
import { literalNamesOf, unescapeGlob } from "../../loading/glob-parts";
import { roleOf } from "../../loading/locations";
import { MAX_PATTERNS, RulePaths } from "../../loading/rule-paths";
import { filesMatching } from "../../project/glob-search";
import { escapeGlob, fileGlob } from "../../semantics/globs/literal-glob";
import { scopeGlobsOf } from "../../semantics/globs/scope-globs";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Renaming } from "./renaming";

/** Reads the same in YAML whether or not it is quoted. */
const PLAIN = /^\p{L}(?:[\p{L}\p{N}_./*]|-(?!-))*$/u;

/** Whether a text leaves a YAML value as one string, with or without the quotes that it has. */
const fitsInValue = (text: string, opensIt: boolean): boolean =>
  !/["'\\#:]/.test(text) && (!opensIt || /^[\p{L}\p{N}_.]/u.test(text));

/** The folder that a rule's globs start from, before and after, from the root. */
interface Bases {
  readonly before: string;
  readonly after: string;
}

export function globEdits(file: MemoryFile, renaming: Renaming): TextEdit[] {
  const { path, kind, scope, folder, document } = file;
  const { snapshot } = renaming;
  const before = snapshot.inProject(folder);
  const after = snapshot.inProject(
    (renaming.of(path) && roleOf(renaming.after(path))?.folder) ?? renaming.after(folder),
  );
  // The user's own rules are about every project.
  if (scope !== "project" || before === undefined || after === undefined) return [];

  // To other agents a leading slash is no anchor. How Cursor takes quotes and spaces is not known, so none are added.
  const isForClaude = kind !== "instructions";
  const respelled = (glob: string) => {
    const text = rewritten(glob, { before, after }, renaming);
    return isForClaude || text === glob ? text : text.replace(/(?<=^!?|, )\//g, "").replaceAll(", ", ",");
  };
  return [...groupBy(scopeGlobsOf(file), ({ source }) => source)].flatMap(([source, globs]) => {
    const texts = globs.map(({ text }) => respelled(text));
    const edits = globs.flatMap((glob, at) =>
      texts[at] === glob.text ? [] : { ...glob, old: glob.text, text: texts[at] ?? "" },
    );
    const fits = ({ text, start }: TextEdit) =>
      isForClaude ? PLAIN.test(text) : fitsInValue(text, start === source.start);
    if (edits.every((edit) => fits(edit) && textAt(document.text, edit) === edit.old)) return edits;
    const end = source.start + textAt(document.text, source).trimEnd().length;
    return [{ start: source.start, end, text: yamlString(texts.join(isForClaude ? ", " : ",")) }];
  });
}

/** The least change that does it: the leading path, then one name in braces or after a wildcard, then a list. */
function rewritten(glob: string, bases: Bases, renaming: Renaming): string {
  const expand = (text: string) => expandBraces(text, MAX_PATTERNS) ?? [text];
  const wanted = unique(expand(glob).flatMap((pattern) => repointed(pattern, bases, renaming)));
  const isWanted = (text: string) => expand(text).join() === wanted.join();
  const renamed = withNewNames(glob, renaming);
  if (isWanted(glob)) return renamed !== glob && matchesTheSame(glob, renamed, bases, renaming) ? renamed : glob;
  return [...repointed(glob, bases, renaming), renamed].find(isWanted) ?? wanted.join(", ");
}

/** What a pattern becomes if the path that it starts with moves. */
function repointed(pattern: string, bases: Bases, renaming: Renaming): string[] {
  const { root, index } = renaming.snapshot;
  const [, negation = "", lead = "", body = ""] = /^(!?)(\.?\/)?(.*)$/s.exec(pattern) ?? [];
  const names = literalNamesOf(body);
  const rest = body.split("/").slice(names.length);
  const written = unescapeGlob(names.join("/"));
  const [target, base] = [renaming.after(join(join(root, bases.before), written)), join(root, bases.after)];
  const path = relative(base, target);
  if (written === "" || path === written || !isInside(base, target)) return [pattern];

  const endsThere = ["", "**"].includes(rest.join("/"));
  const start = endsThere && lead === "" ? fileGlob(renaming.indexAfter(), bases.after, path) : lead + escapeGlob(path);
  const fresh = negation + (path === "" && endsThere ? "**" : [start, ...rest].join("/"));
  if (names.length > 1 || !endsThere || lead !== "") return [fresh];
  // One name alone matches at any depth, so it may also be about files that stay.
  const paths = RulePaths.of([body]);
  const isForOthersToo = filesMatching(index, bases.before, paths).some((file) => !renaming.of(join(root, file)));
  if (!isForOthersToo) return [fresh];
  return paths.matches(path) ? [pattern] : [pattern, fresh];
}

function withNewNames(glob: string, { renames }: Renaming): string {
  return renames
    .filter(({ from, to }) => dirname(from) === dirname(to))
    .reduce((text, { from, to }) => {
      const name = new RegExp(`(?<=^|[/{,!])${escapeRegExp(escapeGlob(basename(from)))}(?=$|[/},])`, "g");
      return text.replace(name, () => escapeGlob(basename(to)));
    }, glob);
}

function matchesTheSame(glob: string, candidate: string, bases: Bases, renaming: Renaming): boolean {
  const { root, index } = renaming.snapshot;
  const pathsOf = (text: string) => RulePaths.of([text.replace(/^!/, "")]);
  const before = filesMatching(index, bases.before, pathsOf(glob)).map((file) => renaming.after(join(root, file)));
  const after = new Set(
    filesMatching(renaming.indexAfter(), bases.after, pathsOf(candidate)).map((file) => join(root, file)),
  );
  return before.length > 0 && before.length === after.size && before.every((file) => after.has(file));
}
