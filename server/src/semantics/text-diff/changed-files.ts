/** The files whose old text has to be accounted for, since it was edited or reaches Claude in another way. */
import { isDeepStrictEqual } from "node:util";
import { unique } from "../../base/collections";
import { withLineBreaks } from "../../base/line-index";
import type { Snapshot } from "../../snapshot/snapshot";
import { documentOf, type Document } from "../../syntax/document";
import { textOf } from "../../workspace/workspace";
import { definitionFilesOf, isSharedFile, loadsOf, MAX_PAGES, skillFolderOf, type Loads } from "./loads";
import { pagesInFoldersNamedBy, pagesNamedBy } from "./pointers";

export interface SnapshotPair {
  readonly before: Snapshot;
  readonly after: Snapshot;
  /** Where the change puts a file. Both paths are real. */
  readonly pathAfter: (path: string) => string;
}

export interface ChangedFile {
  /** From before the change, as are `document` and `loaded`. */
  readonly path: string;
  readonly document: Document;
  readonly loaded: Loads;
  /** Whether everyone who clones the project had its text. */
  readonly isShared: boolean;
  /** What the file has become, unless it is gone. */
  readonly successor?: { readonly path: string; readonly document: Document; readonly loadsAlike: boolean };
}

export function documentAt({ workspace }: Snapshot, path: string): Document | undefined {
  const file = workspace.read(path);
  return "text" in file ? documentOf(file) : undefined;
}

export const readAlike = (a: Document, b: Document): boolean =>
  a.text === b.text || withLineBreaks(a.text, "\n") === withLineBreaks(b.text, "\n");

export function changedFilesOf(sides: SnapshotPair): ChangedFile[] {
  const { before } = sides;
  const loading = before.memoryFiles().flatMap(({ path, entries }) => (entries.length > 0 ? path : []));
  const own = unique([...loading, ...definitionFilesOf(before)]);
  const changed = own.flatMap((path) => sourceAt(sides, path) ?? []).filter(isChanged);
  const pages = lostPagesOf(sides, own, changed).flatMap((path) => sourceAt(sides, path) ?? []);
  return [...changed, ...pages.filter(isChanged)].filter(mayBeShown);
}

/** A report may be posted for all to read. Git has no edit of a private file, so one that is edited is in the user's own plan. */
const mayBeShown = ({ isShared, path, document, successor }: ChangedFile): boolean =>
  isShared || (successor?.path === path && !readAlike(document, successor.document));

/**
 * People edit a linked page for reasons of their own, so it counts only where it is part of a skill, is gone or empty,
 * or has lost its last pointer.
 */
function lostPagesOf(sides: SnapshotPair, own: readonly string[], changed: readonly ChangedFile[]): string[] {
  const { before, after } = sides;
  const textNow = (path: string) => textOf(after.workspace, path) ?? "";
  const isEdited = (path: string) => (textOf(before.workspace, path) ?? "") !== textNow(path);
  const [reached, changedPaths] = [new Set(own), new Set(changed.map(({ path }) => path))];
  const [ownPaths, lost] = [new Set(own), new Set<string>()];
  for (const path of reached) {
    const inSkill = skillFolderOf(before, path) ? pagesInFoldersNamedBy(before, path) : [];
    const mayHaveLostPointers = changedPaths.has(path) || isEdited(path);
    for (const page of [...pagesNamedBy(before, path), ...inSkill.filter((page) => skillFolderOf(before, page))]) {
      if (ownPaths.has(page) || !isSharedFile(before, page)) continue;
      if (reached.size < MAX_PAGES) reached.add(page);
      const hasLostText = isEdited(page) && (skillFolderOf(before, page) !== undefined || !/\S/.test(textNow(page)));
      if (hasLostText || (mayHaveLostPointers && isOutOfReach(sides, page))) lost.add(page);
    }
  }
  return [...lost];
}

const isChanged = ({ document, successor }: ChangedFile): boolean =>
  !successor?.loadsAlike || !readAlike(document, successor.document);

function isOutOfReach({ after, pathAfter }: SnapshotPair, page: string): boolean {
  const path = after.workspace.realPath(pathAfter(page));
  return path === undefined || loadsOf(after, path, true).loads === "never";
}

function sourceAt({ before, after, pathAfter }: SnapshotPair, path: string): ChangedFile | undefined {
  const document = documentAt(before, path);
  if (!document) return undefined;
  const isShared = isSharedFile(before, path);
  const source = { path, document, isShared, loaded: loadsOf(before, path, isShared) };
  const next = after.workspace.realPath(pathAfter(path));
  const fresh = next === undefined ? undefined : documentAt(after, next);
  // A file that may not be read is not known to have lost anything.
  if (next === undefined || !fresh) return next === undefined ? source : undefined;
  const loadsAlike = isDeepStrictEqual(source.loaded, loadsOf(after, next, isShared));
  return { ...source, successor: { path: next, document: fresh, loadsAlike } };
}
