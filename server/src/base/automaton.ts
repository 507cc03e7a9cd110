/**
 * Tests a text against a regular expression without backtracking: each state is visited once at each offset.
 * V8's own linear engine and RE2 lack lookaheads, which picomatch writes into every glob.
 */
import { memoize } from "./memo";

/** What it takes to enter a state: nothing, one character or anchor, or a lookahead. */
type StateCondition = undefined | RegExp | { readonly ahead: Fragment; readonly isNegative: boolean };

interface State {
  readonly condition: StateCondition;
  readonly next: State[];
}

interface Fragment {
  readonly first: State;
  readonly last: State;
}

const TOKEN = /\((?:\?.)?|[*+?]\??|\[(?:\\.|[^\]\\])*\]|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)|\{\d+(?:,\d*)?\}|./gs;
/** Lookbehinds, named groups, back-references and counted repeats. */
const UNSUPPORTED = /^(?:\(\?[^:=!]|\\[1-9]|\{\d)/;

/** Takes the source of a valid expression without flags. Undefined if it has syntax that is not supported. */
export function automatonOf(source: string): ((text: string) => boolean) | undefined {
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.some((token) => UNSUPPORTED.test(token))) return undefined;
  const whole = alternatives(tokens.reverse());
  return (text) => matchesAtStart(whole, text);
}

const state = (condition?: StateCondition, ...next: State[]): State => ({ condition, next });

/** Takes tokens from the end of the list, up to and with the bracket that closes the group. */
function alternatives(tokens: string[]): Fragment {
  const [first, last] = [state(), state()];
  let tail = first;
  for (let token; (token = tokens.pop()) !== undefined && token !== ")";) {
    const part = token === "|" ? undefined : repeated(atom(token, tokens), tokens);
    tail.next.push(part?.first ?? last);
    tail = part?.last ?? first;
  }
  tail.next.push(last);
  return { first, last };
}

function atom(token: string, tokens: string[]): Fragment {
  if (token === "(" || token === "(?:") return alternatives(tokens);
  const only = state(
    token.startsWith("(") ? { ahead: alternatives(tokens), isNegative: token === "(?!" } : new RegExp(token, "y"),
  );
  return { first: only, last: only };
}

function repeated(part: Fragment, tokens: string[]): Fragment {
  const quantifier = tokens.at(-1)?.charAt(0);
  if (quantifier !== "*" && quantifier !== "+" && quantifier !== "?") return part;
  tokens.pop();
  const last = state();
  part.last.next.push(last, ...(quantifier === "?" ? [] : [part.first]));
  return { first: quantifier === "+" ? part.first : state(undefined, part.first, last), last };
}

function matchesAtStart(whole: Fragment, text: string): boolean {
  const matchesAt = memoize(({ first, last }: Fragment) =>
    memoize((start: number): boolean => {
      const visitsOf = memoize<State, Set<number>>(() => new Set());
      const pending: [State, number][] = [[first, start]];
      for (let visit; (visit = pending.pop());) {
        const [current, offset] = visit;
        const visits = visitsOf(current);
        const end = visits.size < visits.add(offset).size ? endOf(current.condition, offset) : undefined;
        if (end === undefined) continue;
        if (current === last) return true;
        for (const next of current.next) pending.push([next, end]);
      }
      return false;
    }),
  );
  const endOf = (condition: StateCondition, offset: number): number | undefined => {
    if (!condition) return offset;
    if ("ahead" in condition) return matchesAt(condition.ahead)(offset) === condition.isNegative ? undefined : offset;
    condition.lastIndex = offset;
    return condition.test(text) ? condition.lastIndex : undefined;
  };
  return matchesAt(whole)(0);
}
