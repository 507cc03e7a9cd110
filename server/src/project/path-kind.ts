/** Tells whether a written path means a file or a folder. */
import { derived } from "../base/memo";
import { basename, extname } from "../base/paths";
import { LIKE_MAKEFILE } from "../syntax/path-spelling";
import type { FileIndex } from "./file-index";
import { KNOWN_EXTENSIONS } from "./file-names";

/** `unknown` has neither a file's extension nor a final slash. */
export type PathKind = "file" | "folder" | "unknown";

const LIKE_EXTENSION = /^\.[a-z][a-z\d]{0,7}$/;

export function kindBySpelling(index: FileIndex, path: string): PathKind {
  if (path.endsWith("/")) return "folder";
  const extension = extname(path);
  const isKnown = KNOWN_EXTENSIONS.has(extension) || LIKE_MAKEFILE.test(basename(path));
  return isKnown || (LIKE_EXTENSION.test(extension) && hasFilesWith(index, extension)) ? "file" : "unknown";
}

export const hasFilesWith = (index: FileIndex, extension: string): boolean => extensionsOf(index).has(extension);

const extensionsOf = derived((index: FileIndex) => new Set(index.fileNames().map(extname)));
