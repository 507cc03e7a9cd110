/** What the files have to say about a mentioned path that names none of them. Paths are relative to the root. */
import { derived, memoize, memoizeTexts } from "../base/memo";
import { basename, extname } from "../base/paths";
import { below, foldersUpFrom, parentOf } from "../base/project-paths";
import { foldName, type FileIndex } from "./file-index";
import { movedTo } from "./moved-to";
import { isOutOfSight, isPartOfUnseen, startsInOpaqueFolder } from "./out-of-sight";
import { filesEndingIn, foldersEndingIn } from "./path-endings";
import {
  existsWithSuffix,
  holdsInOrder,
  isAbridged,
  isGenerated,
  isIgnored,
  isInDependency,
  MAX_NAMESAKES,
} from "./path-excuses";
import { hasFilesWith, kindBySpelling, type PathKind } from "./path-kind";
import type { Project } from "./project";
import { startsFor } from "./resolve-path";

export interface MissingPath {
  readonly kind: PathKind;
  /** Its names, without a leading `./` or `../`. */
  readonly names: readonly string[];
  /** The folder from which the most of its leading names exist. */
  readonly base: string;
  /** How many do. */
  readonly namesFound: number;
  /** Whether the folder that should hold it exists, if only as the end of a longer path. */
  readonly hasParent: boolean;
  /** Whether that folder, or for a bare name the project, holds others with its extension or its letter case. */
  readonly hasSiblings: boolean;
  /** Whether any file of the project has its extension. */
  readonly hasKnownExtension: boolean;
  /** Whether it could be meant to lead out of the project, to a repository beside it. */
  readonly mayLeadOut: boolean;
  /** What it names but for letter case. */
  readonly miscased?: string;
  /** The one file or folder elsewhere that has its name. */
  readonly moved?: string;
}

/** How many of a folder's files are enough to tell what it holds. */
const MAX_SIBLINGS = 500;

/** For a path that `resolvePath` does not find. Undefined if it may be there all the same, or need not be. */
export const traceMissing = (project: Project, file: string, path: string, isLink: boolean): MissingPath | undefined =>
  tracesOf(project)(isLink)(below(parentOf(file), "CLAUDE.md") ?? file, path);

/** The files of one folder name the same paths again and again, and any of them can stand for the others. */
const tracesOf = derived((project: Project) =>
  memoize((isLink: boolean) => memoizeTexts((file = "", path = "") => traceFrom(project, file, path, isLink))),
);

function traceFrom(project: Project, file: string, path: string, isLink: boolean): MissingPath | undefined {
  const { index } = project;
  const names = path.split("/").filter((name) => !/^\.{0,2}$/.test(name));
  const ending = names.join("/");
  const starts = startsFor(index, file, path);
  const attempts = starts.flatMap(({ folder }) => attemptFrom(index, folder, path, names.length) ?? []);
  const [best] = attempts.toSorted((a, b) => b.namesFound - a.namesFound);
  if (!best || ending === "" || index.listing.truncated || startsInOpaqueFolder(project, ending)) return undefined;

  const { base, namesFound } = best;
  const kind = kindBySpelling(index, path);
  const parents =
    namesFound === names.length - 1
      ? [parentOf(best.target)]
      : foldersEndingIn(index, parentOf(ending)).slice(0, MAX_NAMESAKES);
  const isBare = names.length === 1;
  const hasKnownExtension = hasFilesWith(index, extname(ending));
  const trace: MissingPath = {
    kind,
    names,
    base,
    namesFound,
    hasParent: !isBare && parents.length > 0,
    hasKnownExtension,
    hasSiblings: isBare
      ? hasKnownExtension
      : parents.some((parent) => looksIn(index)(parent).has(lookOf(basename(ending)))),
    mayLeadOut: below(starts[1]?.folder ?? "", path) === undefined,
  };

  const namesakes = (kind === "file" ? filesEndingIn : foldersEndingIn)(index, ending);
  for (const attempt of attempts) {
    const miscased = namesakes.find((other) => foldName(other) === foldName(attempt.target));
    if (miscased) return { ...trace, base: attempt.base, miscased };
  }

  const places = [
    ...attempts.filter((attempt) => !isIgnored(project, attempt.base)).map(({ target }) => target),
    ...(namesFound > 0 || isBare ? [] : parents.map((parent) => `${parent}/${basename(ending)}`)),
  ];
  const isExcused =
    (namesakes.length > 0 && !path.startsWith("../") && !isLink) ||
    isGenerated(names.slice(namesFound), kind) ||
    places.some((place) => isOutOfSight(project, place) || isIgnored(project, place)) ||
    existsWithSuffix(index, file, path, kind) ||
    ((kind === "unknown" || namesFound === 0) && isInDependency(project, parentOf(file), names)) ||
    (namesFound === 0 && (isPartOfUnseen(project) || (!isLink && isAbridged(index, names, kind))));
  if (isExcused) return undefined;
  const moved = movedTo(index, ending, kind);
  // Folders share names by chance, so one counts only if it went up or down its own branch of the tree.
  const isRelated = (other: string) =>
    `/${other}`.endsWith(`/${names.slice(-2).join("/")}`) ||
    holdsInOrder(other, names) ||
    holdsInOrder(ending, other.split("/"));
  return { ...trace, moved: moved !== undefined && (kind === "file" || isRelated(moved)) ? moved : undefined };
}

function attemptFrom(index: FileIndex, base: string, path: string, nameCount: number) {
  const target = below(base, path);
  if (!target) return undefined;
  const namesMissing = foldersUpFrom(target).findIndex((folder) => index.hasFolder(folder));
  return { base, target, namesFound: Math.max(0, nameCount - namesMissing) };
}

const lookOf = (name: string): string => extname(name) || (/^\p{Lu}/u.test(name) ? "Name" : "name");

const looksIn = derived((index: FileIndex) =>
  memoize((folder: string) => {
    const files = index.filesUnder(folder).slice(0, MAX_SIBLINGS);
    const names = files.flatMap((file) => file.slice(folder === "" ? 0 : folder.length + 1).split("/", 1));
    return new Set(names.flatMap((name) => [lookOf(name), lookOf(name.replace(/\..*/, ""))]));
  }),
);
