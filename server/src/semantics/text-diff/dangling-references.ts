/** Words such as "see above", or the name of a section, whose target the change has parted from them. */
import { textAt } from "../../base/span";
import { endsWith, lengthAt, matchesIn } from "../../prose/phrases";
import { says, tokensOf } from "../../prose/sentence";
import type { Snapshot } from "../../snapshot/snapshot";
import { placeOf, type FileLine } from "./fates";
import { loadsOf } from "./loads";
import { plainWordsOf, type Fragment } from "./fragments";
import type { Quoter } from "./quotation";
import type { Trace } from "./trace";

/** Its place is the new one of the sentence. */
export interface DanglingReference extends FileLine {
  readonly kind: "reference";
  readonly text: string;
  readonly refersTo: { readonly section: string } | { readonly direction: Direction };
  /** Where the target is now. Undefined if it is gone. */
  readonly target?: FileLine;
}

type Direction = "above" | "below";

const MAX_TITLE_WORDS = 10;
/** A sentence that links somewhere, or names a page, says itself where to look. */
const NAMES_ITS_TARGET = /\]\(|\.mdx?\b|:\/\//;

/** `isReworded` tells whether a fragment that is gone has a successor in a file. */
export function danglingReferencesIn(
  after: Snapshot,
  trace: Trace,
  quote: Quoter,
  isReworded: (fragment: Fragment, path: string) => boolean,
): DanglingReference[] {
  const { source, fragments, matches } = trace;
  if (fragments.every((fragment) => matches.get(fragment)?.path === source.successor?.path)) return [];
  const titles = titlesIn(trace);
  return fragments.flatMap((fragment, index): DanglingReference[] => {
    const match = matches.get(fragment);
    const text = fragment.statement?.text ?? (fragment.kind === "code" ? textAt(source.document.text, fragment) : "");
    if (!match || match.wasThere || NAMES_ITS_TARGET.test(text)) return [];
    const direction = directionIn(text, fragment.kind === "code");
    const title =
      fragment.statement && (direction || says(text, "crossReference")) ? titleIn(fragment, text, titles) : undefined;
    const target = title?.fragment ?? (direction && neighbourOf(fragments, index, direction));
    if (!target) return [];
    const now = matches.get(target);
    if (now ? now.path === match.path : isReworded(target, match.path)) return [];
    // One of "the rules above" may be deleted while the others stay.
    const isBeside = (other: Fragment) => matches.get(other)?.path === match.path || isReworded(other, match.path);
    if (
      !now &&
      !title &&
      direction &&
      target.kind !== "code" &&
      restOfSection(fragments, target, direction).some(isBeside)
    )
      return [];
    // A section that Claude has in every session is found by its name in any file.
    if (now && !direction && loadsOf(after, now.path, source.isShared).loads === "launch") return [];
    const refersTo = title ? { section: quote(source.document, title.span) } : { direction: direction ?? "above" };
    const place = placeOf(match, match.fragment);
    return [
      {
        kind: "reference",
        ...place,
        text: quote(source.document, fragment),
        refersTo,
        target: now && placeOf(now, now.fragment),
      },
    ];
  });
}

/** In "above the fold", "below 10", "the line above" and "18 or above" the word points to no text. In code, only "see above" counts. */
function directionIn(text: string, isCode: boolean): Direction | undefined {
  if (isCode && !text.includes(" ")) return undefined;
  const tokens = tokensOf(text);
  const match = matchesIn(tokens, "textAbove", "textBelow").find(({ from, to }) => {
    const next = tokens[to];
    if (isCode) return lengthAt(tokens, from - 1, ["crossReference"]) > 0;
    const hasObject =
      (next && next.kind !== "word" && next.kind !== "sign") || lengthAt(tokens, to, ["articles", "pronoun"]) > 0;
    const isAboutOthers = endsWith(tokens.slice(0, from), "stackedThings") || endsWith(tokens.slice(0, to), "orLater");
    return !hasObject && !next?.isJoined && !isAboutOthers && !endsWith(tokens.slice(0, from), "and", "or");
  });
  return match && (lengthAt(tokens, match.from, ["textAbove"]) > 0 ? "above" : "below");
}

/** The nearest text in that direction, which is the likeliest target of a reference that names none. */
function neighbourOf(fragments: readonly Fragment[], index: number, direction: Direction): Fragment | undefined {
  const step = direction === "above" ? -1 : 1;
  let at = index + step;
  while (fragments[at] && (fragments[at]?.kind === "label" || fragments[at]?.block === fragments[index]?.block))
    at += step;
  return fragments[at];
}

/** From a fragment to the nearest heading in that direction. */
function restOfSection(fragments: readonly Fragment[], fragment: Fragment, direction: Direction): Fragment[] {
  const at = fragments.indexOf(fragment);
  const rest = direction === "above" ? fragments.slice(0, at).reverse() : fragments.slice(at + 1);
  const end = rest.findIndex(({ block }) => block?.kind === "heading");
  return end < 0 ? rest : rest.slice(0, end);
}

/** By their words, the headings and the bold words that open a paragraph. A title that is repeated names no one place. */
function titlesIn({ source: { document }, fragments }: Trace) {
  const titles = new Map<string, { fragment: Fragment; span: { start: number; end: number } } | undefined>();
  for (const fragment of fragments) {
    const inlines = fragment.block?.inlines ?? [];
    const [first] = inlines;
    const isHeading = fragment.block?.kind === "heading";
    if (!first || !(isHeading || (first.kind === "strong" && first.start === fragment.start))) continue;
    const span = isHeading
      ? { start: first.start, end: Math.max(...inlines.map(({ end }) => end)) }
      : { start: first.start + 2, end: first.end - 2 };
    const key = plainWordsOf(textAt(document.text, span)).words.join(" ");
    if (isHeading || key.includes(" ")) titles.set(key, titles.has(key) ? undefined : { fragment, span });
  }
  return titles;
}

/** The longest title that a sentence gives as a name: next to a word such as "see" or "section", and with a capital or in quotes. */
function titleIn(fragment: Fragment, text: string, titles: ReturnType<typeof titlesIn>) {
  const tokens = tokensOf(text);
  const isCueAt = (at: number) => lengthAt(tokens, at, ["crossReference", "textAbove", "textBelow"]) > 0;
  for (const [from, first] of tokens.entries()) {
    if (first.kind === "sign" || (first.kind === "word" && /^\p{Ll}/u.test(textAt(text, first)))) continue;
    const isIntroduced = isCueAt(from - 1) || (isCueAt(from - 2) && lengthAt(tokens, from - 1, ["articles"]) > 0);
    for (let to = Math.min(tokens.length, from + MAX_TITLE_WORDS); to > from; to--) {
      const endsName = first.kind === "quote" || tokens[to]?.kind !== "word";
      if (!isCueAt(to) && !(isIntroduced && endsName) && !(isIntroduced && to - from > 1)) continue;
      const title =
        first.kind === "code"
          ? undefined
          : titles.get(plainWordsOf(text.slice(first.start, tokens[to - 1]?.end)).words.join(" "));
      if (title && title.fragment !== fragment) return title;
    }
  }
  return undefined;
}
