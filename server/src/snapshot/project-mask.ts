import { derived } from "../base/memo";
import { credentialsOf } from "../syntax/hazards/credentials";
import { Mask, masked, type Quotable } from "../syntax/hazards/mask";
import { isRelated, type MemoryFile } from "./memory-files";
import type { Snapshot } from "./snapshot";

/** For output about a project, which may quote any of its memory files and settings. */
export const maskOf = derived((snapshot: Snapshot) => maskWith(snapshot, []));

/** For output about one file. Of a related file, the project's mask knows only a credential that is reported. */
export function maskAbout(snapshot: Snapshot, path: string): Mask {
  const file = snapshot.checkedFileAt(path);
  return file && isRelated(file) ? relatedMasksOf(snapshot)(file) : maskOf(snapshot);
}

const relatedMasksOf = derived((snapshot: Snapshot) =>
  derived((file: MemoryFile) => maskWith(snapshot, [file.document])),
);

/** For output that quotes further texts too. */
export const maskWith = (snapshot: Snapshot, others: readonly Quotable[]): Mask =>
  new Mask(
    [
      ...snapshot.memoryFiles().map(({ document }) => document),
      ...[...snapshot.relatedFiles().values()].flatMap(({ document }) =>
        credentialsOf(document).length > 0 ? document : [],
      ),
      ...snapshot.loader.settings.files,
      ...others,
    ],
    (name) => hasFileOrFolderNamed(snapshot.base, name),
  );

function hasFileOrFolderNamed(snapshot: Snapshot, name: string): boolean {
  const { index } = snapshot;
  return unindexedNames(snapshot).has(name) || index.filesNamed(name).length > 0 || index.foldersNamed(name).length > 0;
}

/** The index lacks the folders above the project, and the memory files that are ignored or lie outside it. */
const unindexedNames = derived(
  (snapshot: Snapshot) =>
    new Set([snapshot.root, ...snapshot.memoryFiles().map(({ path }) => path)].flatMap((path) => path.split("/"))),
);

/** For output that may be about any of several projects, or about none. */
export const maskedFor = (snapshots: readonly Snapshot[], text: string): string =>
  snapshots.length === 0 ? masked(text) : snapshots.reduce((rest, snapshot) => maskOf(snapshot).over(rest), text);
