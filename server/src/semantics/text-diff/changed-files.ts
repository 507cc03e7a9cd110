/** The files whose old text has to be accounted for, since it was edited or reaches Claude in another way. */
import { isDeepStrictEqual } from "node:util";
import { unique } from "../../base/collections";
import { withLineBreaks } from "../../base/line-index";
import type { Snapshot } from "../../snapshot/snapshot";
import { documentOf, type Document } from "../../syntax/document";
import { definitionFilesOf, isIgnored, loadsOf, pagesNamedBy, type Loads } from "./loads";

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
  // People edit a linked page for reasons of their own, so it counts only where it goes out of Claude's reach.
  const pages = unique(changed.flatMap(({ path }) => pagesNamedBy(before, path)))
    .filter((path) => !own.includes(path) && before.inProject(path) !== undefined && !isIgnored(before, path))
    .filter((path) => isOutOfReach(sides, path))
    .flatMap((path) => sourceAt(sides, path) ?? []);
  return [...changed, ...pages];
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
  const isPersonal = before.memoryFileAt(path)?.scope === "local" || before.inProject(path) === undefined;
  const isShared = !isPersonal && !isIgnored(before, path);
  const source = { path, document, isShared, loaded: loadsOf(before, path, isShared) };
  const next = after.workspace.realPath(pathAfter(path));
  const fresh = next === undefined ? undefined : documentAt(after, next);
  // A file that may not be read is not known to have lost anything.
  if (next === undefined || !fresh) return next === undefined ? source : undefined;
  const loadsAlike = isDeepStrictEqual(source.loaded, loadsOf(after, next, isShared));
  return { ...source, successor: { path: next, document: fresh, loadsAlike } };
}
