/** Where a file or a folder that is gone may be now. Paths are relative to the root. */
import { basename } from "../base/paths";
import type { FileIndex } from "./file-index";
import { COMMON_FILE } from "./file-names";
import { filesEndingIn, foldersEndingIn } from "./path-endings";
import type { PathKind } from "./path-kind";

/** The only candidate that shares the shortest ending which is not common to many projects. */
export function movedTo(
  index: FileIndex,
  gone: string,
  kind: PathKind,
  isCandidate: (path: string) => boolean = () => true,
): string | undefined {
  const names = gone.split("/");
  const find = kind === "file" ? filesEndingIn : foldersEndingIn;
  for (
    let length = COMMON_FILE.test(basename(gone)) ? Math.min(2, names.length) : 1;
    length <= names.length;
    length++
  ) {
    const found = find(index, names.slice(-length).join("/")).filter(isCandidate);
    if (found.length < 2) return found[0];
  }
  return undefined;
}
