/** The globs of `.rulelens.json`. One that names a folder covers all below it. */
import { globMatcher } from "../base/glob-matcher";
import { memoizeText } from "../base/memo";

const MAX_LENGTH = 500;
const MAX_WILDCARDS = 6;

/** Why a glob cannot be used, as the end of a sentence. */
export function flawOfGlob(glob: string): string | undefined {
  if (glob.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  if ((glob.match(/\*+/g) ?? []).length > MAX_WILDCARDS) return `has more than ${MAX_WILDCARDS} wildcards`;
  if (glob.startsWith("!")) return "is a negation, which is not supported. Use a later override instead";
  if (/\\[\w*]/.test(glob)) return "has a backslash. Write forward slashes, on Windows too";
  if (glob.startsWith("../")) return "leads out of the project";
  return globMatcher(trimmed(glob)) ? undefined : "is too complex to match. Write it with plain wildcards and braces";
}

export const covers = (globs: readonly string[], file: string): boolean => globs.some((glob) => matcher(glob)(file));

const trimmed = (glob: string): string => glob.normalize().replace(/^\.$|^\.?\/|\/$/g, "") || "**";

const matcher = memoizeText(10_000, (written): ((file: string) => boolean) => {
  const glob = trimmed(written);
  const patterns = [globMatcher(glob), globMatcher(`${glob}/**`)];
  // Parentheses and brackets are common in the names of folders.
  const matches = (file: string) => `${file}/`.startsWith(`${glob}/`) || patterns.some((pattern) => pattern?.(file));
  return (file) => matches(file.normalize());
});
