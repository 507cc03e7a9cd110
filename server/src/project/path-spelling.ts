/** Tells paths from other code by their spelling. */
import { derived } from "../base/memo";
import { basename, extname } from "../base/paths";
import type { FileIndex } from "./file-index";
import { KNOWN_EXTENSIONS, LIKE_MAKEFILE } from "./file-names";

/** `unknown` has neither a file's extension nor a final slash. */
export type PathKind = "file" | "folder" | "unknown";

const PATH_CHARACTERS = /^[\p{L}\p{M}\p{N}_.@+$()[\]/\\*~{},-]+$/u;
const PATH_SIGN = /[/\\]|\*\.\{|^\.\w|[\p{L}\p{M}\p{N}_*]\.\p{L}\w*$|^node_modules$/u;
const LIKE_EXTENSION = /^\.[a-z][a-z\d]{0,7}$/;
/** Files and folders that are named like an extension. */
const DOT_NAME = /^\.(?:env|git\w*|claude|cursor|vscode|idea|husky|next|venv|ssh|aws|\w+rc)$/;
/** No package, decorator or domain ends in one of these. */
const DOCUMENT = /^\.(?:md|mdx|mdc|markdown|txt|rst|adoc)$/i;

/** Whether it has only the characters of a path or a glob, and so could follow "edit". */
export const couldBePath = (code: string): boolean => PATH_CHARACTERS.test(code);

/** Whether it has a sign of one too, such as a slash or an extension. */
export const isPath = (code: string): boolean =>
  (PATH_SIGN.test(code) || LIKE_MAKEFILE.test(code)) && couldBePath(code);

export const isExtension = (code: string): boolean =>
  /^(?:\.[a-z\d]{1,10}){1,2}$/.test(code) && !DOT_NAME.test(code.replace(/(?<=.)\..*/, ""));

export const isDocument = (path: string): boolean => DOCUMENT.test(extname(path));

export const isExplicit = (path: string): boolean => /^(?:\.\.?|~)\//.test(path);

export function kindBySpelling(index: FileIndex, path: string): PathKind {
  if (path.endsWith("/")) return "folder";
  const extension = extname(path);
  const isKnown = KNOWN_EXTENSIONS.has(extension) || LIKE_MAKEFILE.test(basename(path));
  return isKnown || (LIKE_EXTENSION.test(extension) && hasFilesWith(index, extension)) ? "file" : "unknown";
}

export const hasFilesWith = (index: FileIndex, extension: string): boolean => extensionsOf(index).has(extension);

const extensionsOf = derived((index: FileIndex) => new Set(index.fileNames().map(extname)));
