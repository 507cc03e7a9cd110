/** The globs of `.rulelens.json`. One that names a folder covers all below it. */
import picomatch from "picomatch";
import { memoize, memoizeText } from "../base/memo";
import { LimitExceeded, withTimeLimit } from "../base/time-guard";

const MAX_LENGTH = 500;
const MAX_WILDCARDS = 6;
const MAX_MATCH_MS = 200;
/** No glob with so few wildcards and groups can take long, and the time guard costs more than matching it. */
const UNGUARDED_PARTS = 3;

/** Why a glob cannot be used, as the end of a sentence. */
export function flawOfGlob(glob: string): string | undefined {
  if (glob.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  if ((glob.match(/\*+/g) ?? []).length > MAX_WILDCARDS) return `has more than ${MAX_WILDCARDS} wildcards`;
  if (glob.startsWith("!")) return "is a negation, which is not supported. Use a later override instead";
  if (/\\[\w*]/.test(glob)) return "has a backslash. Write forward slashes, on Windows too";
  return glob.startsWith("../") ? "leads out of the project" : undefined;
}

export const covers = (globs: readonly string[], file: string): boolean => globs.some((glob) => matcher(glob)(file));

const matcher = memoizeText(10_000, (glob): ((file: string) => boolean) => {
  const trimmed = glob.normalize().replace(/^\.$|^\.?\/|\/$/g, "") || "**";
  const pattern = picomatch([trimmed, `${trimmed}/**`], { dot: true });
  // Parentheses and brackets are common in the names of folders.
  const matches = (file: string) => `${file}/`.startsWith(`${trimmed}/`) || pattern(file);
  if (!glob.includes("(") && (glob.match(/\*+|\{/g) ?? []).length <= UNGUARDED_PARTS)
    return (file) => matches(file.normalize());

  let hasRunAway = false;
  return memoize((file: string) => {
    try {
      return !hasRunAway && withTimeLimit(MAX_MATCH_MS, "a glob takes too long", () => matches(file.normalize()));
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      hasRunAway = true;
      return false;
    }
  });
});
