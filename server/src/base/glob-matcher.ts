/** Matches picomatch's globs in a time that their length and the path's bound. By itself, a few wildcards can hang it. */
import picomatch from "picomatch";
import { automatonOf } from "./automaton";
import { memoize, memoizeText } from "./memo";

const MAX_LENGTH = 5000;
const MAX_WILDCARDS = 16;
/** Within this length and number of wildcards and braces, and with no group, V8 is quicker than the automaton. */
const SIMPLE = { length: 500, choices: 3 };

/** Dot files count. Undefined for a glob that is too intricate, which its shape alone decides. */
export const globMatcher = memoizeText(100_000, (glob): ((path: string) => boolean) | undefined => {
  const wildcards = glob.match(/\*+/g)?.length ?? 0;
  if (glob.length > MAX_LENGTH || wildcards > MAX_WILDCARDS) return undefined;
  if (glob === "") return () => false;
  const expression = picomatch.makeRe(glob, { dot: true });
  const choices = wildcards + (glob.match(/\{/g)?.length ?? 0);
  const isSimple = glob.length <= SIMPLE.length && choices <= SIMPLE.choices && !/[(+]/.test(glob);
  if (isSimple) return (path) => path === glob || expression.test(path);
  // picomatch's only counted repeats, with which it keeps wildcards from matching `.` and `..`.
  const matches = automatonOf(expression.source.replaceAll("\\.{1,2}", "\\.\\.?").replaceAll("\\.{0,1}", "\\.?"));
  return matches && memoize((path) => path === glob || matches(path));
});
