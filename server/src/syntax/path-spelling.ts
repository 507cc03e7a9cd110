/** Tells paths from other code by their spelling. */
import { extname } from "../base/paths";

/** `Dockerfile`, `Gemfile`: a file's name, though it has no extension. */
export const LIKE_MAKEFILE = /^[A-Z][a-z]+file$/;
const PATH_CHARACTERS = /^[\p{L}\p{M}\p{N}_.@+$()[\]/\\*~{},-]+$/u;
const PATH_SIGN = /[/\\]|\*\.\{|^\.\w|[\p{L}\p{M}\p{N}_*]\.\p{L}\w*$|^node_modules$/u;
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
