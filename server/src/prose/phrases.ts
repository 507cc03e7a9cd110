/** Questions about where the phrases of some lists stand in a run of tokens. */
import type { ListName } from "./language";
import { countWords, type Token, type Tokens } from "./tokens";
import type { Word } from "./words";

/** Positions in the run, with the end left out. */
export interface Match {
  readonly from: number;
  readonly to: number;
}

/** Of the longest phrase that starts at a position and ends within the run. 0 if there is none. */
export function lengthAt(tokens: Tokens, at: number, lists: readonly ListName[]): number {
  let longest = 0;
  for (const { list, length } of tokens[at]?.tags ?? [])
    if (length > longest && at + length <= tokens.length && lists.includes(list)) longest = length;
  return longest;
}

/** From left to right, the longest at each place. */
export function matchesIn(tokens: Tokens, ...lists: ListName[]): Match[] {
  const matches: Match[] = [];
  for (let from = 0; from < tokens.length; from++) {
    const to = from + lengthAt(tokens, from, lists);
    if (to > from && from >= (matches.at(-1)?.to ?? 0)) matches.push({ from, to });
  }
  return matches;
}

export const has = (tokens: Tokens, ...lists: ListName[]): boolean =>
  tokens.some((_, at) => lengthAt(tokens, at, lists) > 0);

const isProse = ({ kind }: Token): boolean => kind !== "sign" && kind !== "code";

/** After any signs or code. */
export function startsWith(tokens: Tokens, ...lists: ListName[]): boolean {
  const first = tokens.findIndex((token, at) => isProse(token) || lengthAt(tokens, at, lists) > 0);
  return lengthAt(tokens, first, lists) > 0;
}

/** Before any signs or code. */
export function endsWith(tokens: Tokens, ...lists: ListName[]): boolean {
  const last = tokens.findLastIndex(isProse);
  return tokens.some((_, at) => at + lengthAt(tokens, at, lists) > Math.max(at, last));
}

/** What follows the last of the phrases. Undefined if there is none. */
export function afterLast(tokens: Tokens, ...lists: ListName[]): Tokens | undefined {
  const last = matchesIn(tokens, ...lists).at(-1);
  return last && tokens.slice(last.to);
}

/** Whether at most so many words follow the last of the phrases. */
export function endsNear(tokens: Tokens, words: number, ...lists: ListName[]): boolean {
  const rest = afterLast(tokens, ...lists);
  return rest !== undefined && countWords(rest) <= words;
}

/** Whether at most so many words, and no code, stand before the first of the phrases. */
export function startsNear(tokens: Tokens, words: number, ...lists: ListName[]): boolean {
  const lead = tokens.slice(0, matchesIn(tokens, ...lists)[0]?.from);
  return lead.length < tokens.length && countWords(lead) <= words && !lead.some(({ kind }) => kind === "code");
}

export function without(tokens: Tokens, ...lists: ListName[]): Tokens {
  const matches = matchesIn(tokens, ...lists);
  return tokens.filter((_, at) => !matches.some(({ from, to }) => from <= at && at < to));
}

/** The first position from `from` on where none of the phrases stands. */
export function skipped(tokens: Tokens, from: number, ...lists: ListName[]): number {
  const length = lengthAt(tokens, from, lists);
  return length > 0 ? skipped(tokens, from + length, ...lists) : from;
}

export const isWholly = (tokens: Tokens, ...lists: ListName[]): boolean =>
  has(tokens, ...lists) && countWords(without(tokens, ...lists)) === 0;

/** `comma` goes on with a list, `stop` ends a clause, and `other` is a word of none of the lists. */
type Mark = "literal" | "number" | "comma" | "stop" | "other";

/** A phrase of some lists, or else one token. */
export interface Segment<List extends ListName> {
  readonly kinds: readonly (List | Mark)[];
  /** Folded, unless it is a literal. A number is in digits. */
  readonly text: string;
  /** None for one that a heading implies. */
  readonly tokens?: Tokens;
}

/** For a check that asks what all of a sentence says. Where phrases overlap, the first wins, and then the longest. */
export function segmentsOf<List extends ListName>(tokens: Tokens, lists: readonly List[]): Segment<List>[] {
  const segments: Segment<List>[] = [];
  for (let at = 0; at < tokens.length;) {
    const token = tokens[at] as Token;
    const length = lengthAt(tokens, at, lists);
    const listed = lists.filter((list) => token.tags.some((tag) => tag.list === list && tag.length === length));
    const kinds = length > 0 ? listed : marksOf(token);
    const text = token.literal ?? (token.word?.role === "number" ? token.word.id : token.text);
    const end = at + Math.max(length, 1);
    if (kinds.length > 0) segments.push({ kinds, text, tokens: tokens.slice(at, end) });
    at = end;
  }
  return segments;
}

function marksOf({ kind, text, literal, word }: Token): Mark[] {
  if (literal !== undefined) return ["literal"];
  if (word?.role === "number" || kind === "number") return ["number"];
  if (kind === "word") return ["other"];
  return /^[,、/+&]$/.test(text) ? ["comma"] : word && !word.list ? ["stop"] : [];
}

export const is = <List extends ListName>(
  segment: Segment<List> | undefined,
  ...kinds: NoInfer<List | Mark>[]
): boolean => segment !== undefined && kinds.some((kind) => segment.kinds.includes(kind));

/** Whether a phrase of some other lists than the segment's own stands in it. */
export const holds = (segment: Segment<ListName> | undefined, ...lists: ListName[]): boolean =>
  has(segment?.tokens ?? [], ...lists);

export const roleOf = (segment: Segment<ListName> | undefined): Word["role"] | undefined =>
  segment?.tokens?.[0]?.word?.role;
