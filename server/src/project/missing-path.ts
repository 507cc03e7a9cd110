/** What the files have to say about a mentioned path that names none of them. Paths are relative to the root. */

import { derived, memoize } from "../base/memo";
import { basename, extname, join } from "../base/paths";
import type { GitIgnore } from "../workspace/git-ignore";
import { isTaken } from "../workspace/workspace";
import { foldName, type FileIndex } from "./file-index";
import {
  COMMON_FILE,
  GENERATED_FOLDERS,
  OMITTED_EXTENSIONS,
  OTHER_EXTENSIONS,
  SOURCE_FOLDERS,
  TEMPLATE_SUFFIXES,
  UNCOMMITTED_FILE,
} from "./file-names";
import { filesEndingIn, foldersEndingIn } from "./path-endings";
import { below, foldersUpFrom, parentOf, resolveMention, startsFor } from "./resolve-mention";
import type { Project } from "./scripts";
import { isOpaque, startsInOpaqueFolder } from "./submodules";

export interface MissingPath {
  /** By its spelling. `unknown` has neither an extension nor a final slash. */
  readonly kind: "file" | "folder" | "unknown";
  /** Its names, without a leading `./` or `../`. */
  readonly names: readonly string[];
  /** The folder from which the most of its leading names exist. */
  readonly base: string;
  /** How many do. */
  readonly namesFound: number;
  /** Whether the folder that should hold it exists, if only as the end of a longer path. */
  readonly hasParent: boolean;
  /** Whether that folder holds others like it: files with its extension, or names that start in its letter case.
   * For a bare name, whether the project does. */
  readonly hasKin: boolean;
  /** Whether it could be meant to lead out of the project, to a repository beside it. */
  readonly mayLeadOut: boolean;
  /** What it names but for letter case. */
  readonly miscased?: string;
  /** The one file or folder elsewhere that has its name. */
  readonly moved?: string;
}

type ProjectWithIgnores = Project & { readonly gitIgnore: GitIgnore };

/** More folders than this share a name only by convention, and so tell nothing about one path. */
const MAX_NAMESAKES = 20;
/** How many of a folder's files are enough to tell what it holds. */
const MAX_KIN = 500;

/** For a path that `resolveMention` does not find. Undefined if it may be there all the same, or need not be. */
export function traceMissing(project: ProjectWithIgnores, file: string, path: string): MissingPath | undefined {
  const { index } = project;
  const names = path.split("/").filter((name) => !/^\.{0,2}$/.test(name));
  const ending = names.join("/");
  const kind = path.endsWith("/") ? "folder" : isFileName(index, basename(path)) ? "file" : "unknown";
  const starts = startsFor(index, file, path);
  const attempts = starts.flatMap(({ folder: base }) => {
    const target = below(base, path);
    if (!target) return [];
    const namesMissing = foldersUpFrom(target).findIndex((folder) => index.hasFolder(folder));
    return [{ base, target, namesFound: Math.max(0, names.length - namesMissing) }];
  });
  const [best] = attempts.toSorted((a, b) => b.namesFound - a.namesFound);
  if (!best || names.length === 0 || index.listing.truncated || startsInOpaqueFolder(project, ending)) return undefined;

  const namesakes = (kind === "file" ? filesEndingIn : foldersEndingIn)(index, ending);
  const parents = names.length > 1 ? foldersEndingIn(index, parentOf(ending)) : [];
  const homes = best.namesFound === names.length - 1 ? [parentOf(best.target)] : parents.slice(0, MAX_NAMESAKES);
  const hasParent = names.length > 1 && homes.length > 0;
  const hasKin =
    names.length === 1
      ? extensionsOf(index).has(extname(ending))
      : homes.some((home) => looksIn(index)(home).has(lookOf(basename(ending))));
  const mayLeadOut = below(starts[1]?.folder ?? "", path) === undefined;
  const trace = { kind, names, base: best.base, namesFound: best.namesFound, hasParent, hasKin, mayLeadOut } as const;
  for (const { base, target } of attempts) {
    const miscased = namesakes.find((other) => foldName(other) === foldName(target));
    if (miscased) return { ...trace, base, miscased };
  }
  if (namesakes.length > 0 && !path.startsWith("../")) return undefined;

  const places = [
    ...attempts.filter(({ base }) => !isIgnored(project, base)).map(({ target }) => target),
    ...(best.namesFound > 0 ? [] : homes).map((parent) => `${parent}/${basename(ending)}`),
  ];
  if (places.some((place) => isOutOfSight(project, place) || isIgnored(project, place))) return undefined;
  if (isGenerated(names.slice(best.namesFound), kind) || existsWithSuffix(index, file, path, kind)) return undefined;
  if (best.namesFound === 0 && isAbridged(index, names, kind)) return undefined;
  return { ...trace, moved: movedTo(index, names, kind) };
}

function isFileName(index: FileIndex, name: string): boolean {
  const extension = extname(name);
  if (/^\p{Lu}\p{Ll}+file$/u.test(name) || OMITTED_EXTENSIONS.has(extension) || OTHER_EXTENSIONS.has(extension))
    return true;
  return /^\.[a-z][a-z\d]{0,7}$/.test(extension) && extensionsOf(index).has(extension);
}

const extensionsOf = derived((index: FileIndex) => new Set(index.files.map(extname)));

const lookOf = (name: string): string => extname(name) || (/^\p{Lu}/u.test(name) ? "Name" : "name");

const looksIn = derived((index: FileIndex) =>
  memoize((folder: string) => {
    const names = index
      .filesUnder(folder)
      .slice(0, MAX_KIN)
      .map((file) => file.slice(folder.length).split("/")[folder === "" ? 0 : 1] ?? "");
    return new Set(names.flatMap((name) => [lookOf(name), lookOf(name.replace(/\..*/, ""))]));
  }),
);

function isIgnored({ gitIgnore, root }: ProjectWithIgnores, path: string): boolean {
  const absolute = join(root, path);
  // `data/*` leaves the folder itself unignored, and yet git cannot keep it.
  return gitIgnore.ignores(absolute) || (path !== "" && gitIgnore.ignores(join(absolute, "any")));
}

/** The index lacks empty folders, what the user's own git settings ignore, and the insides of submodules. */
function isOutOfSight(project: Project, path: string): boolean {
  const absolute = join(project.root, path);
  return isOpaque(project, path) || !project.workspace.canSee(absolute) || isTaken(project.workspace, absolute);
}

function isGenerated(missingNames: readonly string[], kind: MissingPath["kind"]): boolean {
  const folders = kind === "file" ? missingNames.slice(0, -1) : missingNames;
  return folders.some((name) => GENERATED_FOLDERS.has(name)) || UNCOMMITTED_FILE.test(missingNames.at(-1) ?? "");
}

/** A module without its extension, a TypeScript file as an import spells it, or a file that has a template. */
function existsWithSuffix(index: FileIndex, file: string, path: string, kind: MissingPath["kind"]): boolean {
  const stem = path.slice(0, path.length - extname(path).length);
  const spellings = [...TEMPLATE_SUFFIXES].flatMap((suffix) => [path + suffix, stem + suffix + extname(path)]);
  if (kind === "unknown")
    spellings.push(stem, ...[...OMITTED_EXTENSIONS].flatMap((extension) => [path + extension, stem + extension]));
  if (/^\.\.?\/.*\.[cm]?jsx?$/.test(path)) spellings.push(path.replace(/j(sx?)$/, "t$1"), `${stem}.tsx`);
  return kind !== "folder" && spellings.some((spelling) => resolveMention(index, file, { path: spelling }));
}

/** `billing/invoice.rs` may stand for `crates/shop-billing/src/invoice.rs`, and `shop/` for the root. */
function isAbridged(index: FileIndex, names: readonly string[], kind: MissingPath["kind"]): boolean {
  const [first = "", ...rest] = names;
  if (rest.length > 1 && !SOURCE_FOLDERS.has(first) && (index.has(rest.join("/")) || index.hasFolder(rest.join("/"))))
    return true;
  const name = names.at(-1) ?? "";
  const namesakes = kind === "file" ? index.filesNamed(name) : index.foldersNamed(name);
  return namesakes.slice(0, MAX_NAMESAKES).some((path) => holdsInOrder(path, names));
}

function holdsInOrder(path: string, names: readonly string[]): boolean {
  let at = 0;
  return names.every((name) => (at = path.indexOf(name, at) + 1) > 0);
}

/** The only one that shares the shortest ending which is not common to many projects. */
function movedTo(index: FileIndex, names: readonly string[], kind: MissingPath["kind"]): string | undefined {
  const find = kind === "file" ? filesEndingIn : foldersEndingIn;
  for (let length = COMMON_FILE.test(names.at(-1) ?? "") ? 2 : 1; length <= names.length; length++) {
    const found = find(index, names.slice(-length).join("/"));
    if (found.length > 1) continue;
    // Folders share names by chance, so one counts only if it went up or down its own branch of the tree.
    return found.find(
      (path) =>
        kind === "file" || length > 1 || holdsInOrder(path, names) || holdsInOrder(names.join("/"), path.split("/")),
    );
  }
  return undefined;
}
