/** Words such as "see above", or the name of a section, whose target the change has parted from them. */
import { textAt } from "../../base/span";
import { endsWith, lengthAt, matchesIn } from "../../prose/phrases";
import { says, tokensOf } from "../../prose/sentence";
import type { Snapshot } from "../../snapshot/snapshot";
import { placeOf, type Place } from "./fates";
import { loadsOf } from "./loads";
import { wordingOf, type Piece } from "./pieces";
import type { Quoter } from "./quotation";
import type { Trace } from "./trace";

/** Its place is the new one of the sentence. */
export interface DanglingReference extends Place {
  readonly kind: "reference";
  readonly text: string;
  readonly refersTo: { readonly section: string } | { readonly direction: Direction };
  /** Where the target is now. Undefined if it is gone. */
  readonly target?: Place;
}

type Direction = "above" | "below";

const MAX_TITLE_WORDS = 10;
/** A sentence that links somewhere, or names a page, says itself where to look. */
const NAMES_ITS_TARGET = /\]\(|\.mdx?\b|:\/\//;

/** `isReworded` tells whether a piece that is gone has a successor in a file. */
export function danglingReferencesIn(
  after: Snapshot,
  trace: Trace,
  quote: Quoter,
  isReworded: (piece: Piece, path: string) => boolean,
): DanglingReference[] {
  const { source, pieces, landings } = trace;
  if (pieces.every((piece) => landings.get(piece)?.path === source.successor?.path)) return [];
  const titles = titlesIn(trace);
  return pieces.flatMap((piece, index): DanglingReference[] => {
    const landing = landings.get(piece);
    const text = piece.statement?.text ?? (piece.kind === "code" ? textAt(source.document.text, piece) : "");
    if (!landing || landing.wasThere || NAMES_ITS_TARGET.test(text)) return [];
    const direction = directionIn(text, piece.kind === "code");
    const title =
      piece.statement && (direction || says(text, "crossReference")) ? titleIn(piece, text, titles) : undefined;
    const target = title?.piece ?? (direction && neighbourOf(pieces, index, direction));
    if (!target) return [];
    const now = landings.get(target);
    if (now ? now.path === landing.path : isReworded(target, landing.path)) return [];
    // One of "the rules above" may be deleted while the others stay.
    const isBeside = (other: Piece) => landings.get(other)?.path === landing.path || isReworded(other, landing.path);
    if (
      !now &&
      !title &&
      direction &&
      target.kind !== "code" &&
      restOfSection(pieces, target, direction).some(isBeside)
    )
      return [];
    // A section that Claude has in every session is found by its name in any file.
    if (now && !direction && loadsOf(after, now.path, source.isShared).loads === "launch") return [];
    const refersTo = title ? { section: quote(source.document, title.span) } : { direction: direction ?? "above" };
    const place = placeOf(landing, landing.piece);
    return [
      {
        kind: "reference",
        ...place,
        text: quote(source.document, piece),
        refersTo,
        target: now && placeOf(now, now.piece),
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
function neighbourOf(pieces: readonly Piece[], index: number, direction: Direction): Piece | undefined {
  const step = direction === "above" ? -1 : 1;
  let at = index + step;
  while (pieces[at] && (pieces[at]?.kind === "label" || pieces[at]?.block === pieces[index]?.block)) at += step;
  return pieces[at];
}

/** From a piece to the nearest heading in that direction. */
function restOfSection(pieces: readonly Piece[], piece: Piece, direction: Direction): Piece[] {
  const at = pieces.indexOf(piece);
  const rest = direction === "above" ? pieces.slice(0, at).reverse() : pieces.slice(at + 1);
  const end = rest.findIndex(({ block }) => block?.kind === "heading");
  return end < 0 ? rest : rest.slice(0, end);
}

/** By their words, the headings and the bold words that open a paragraph. A title that is repeated names no one place. */
function titlesIn({ source: { document }, pieces }: Trace) {
  const titles = new Map<string, { piece: Piece; span: { start: number; end: number } } | undefined>();
  for (const piece of pieces) {
    const inlines = piece.block?.inlines ?? [];
    const [first] = inlines;
    const isHeading = piece.block?.kind === "heading";
    if (!first || !(isHeading || (first.kind === "strong" && first.start === piece.start))) continue;
    const span = isHeading
      ? { start: first.start, end: Math.max(...inlines.map(({ end }) => end)) }
      : { start: first.start + 2, end: first.end - 2 };
    const key = wordingOf(textAt(document.text, span)).words.join(" ");
    if (isHeading || key.includes(" ")) titles.set(key, titles.has(key) ? undefined : { piece, span });
  }
  return titles;
}

/** The longest title that a sentence gives as a name: next to a word such as "see" or "section", and with a capital or in quotes. */
function titleIn(piece: Piece, text: string, titles: ReturnType<typeof titlesIn>) {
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
          : titles.get(wordingOf(text.slice(first.start, tokens[to - 1]?.end)).words.join(" "));
      if (title && title.piece !== piece) return title;
    }
  }
  return undefined;
}
