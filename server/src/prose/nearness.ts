/** Finds the statements that say most of what a phrase says, in other forms, another order or like words. */
import { addTo, sum, uniqueBy } from "../base/collections";
import { derived } from "../base/memo";
import { shift, spanOf, textAt, type Span } from "../base/span";
import { parseDocument, type Document } from "../syntax/document";
import { languageOf } from "./language-of";
import { lexiconOf } from "./lexicon";
import { LANGUAGES } from "./packs";
import { isChinese, tokenize } from "./tokens";
import { isTerm, type Word } from "./words";

export interface Near<Source> {
  readonly source: Source;
  readonly span: Span;
}

/** A word or a Chinese character. */
interface Term {
  /** Its stem. A Chinese character says little alone, and so has the pairs that it forms with its neighbours. */
  readonly spellings: readonly string[];
  /** The meaning that it shares with its synonyms, if the lexicon knows it. */
  readonly concepts: readonly string[];
  /** 0 for a word of grammar, and a half for a Chinese character. */
  readonly size: number;
}

/** A statement is near if it has this share of the phrase's weight. */
const MIN_SHARE = 0.55;
/** A statement that is much farther than the nearest one is only noise. */
const MIN_SHARE_OF_BEST = 0.8;
/** The concepts of the lexicon are broad, so the same word counts for more. */
const SHARE_OF_SYNONYM = 0.6;
const MAX_NEAR = 5;
const MAX_TERMS = 100;
const [ENGLISH] = LANGUAGES;
/** The words in code, quotations and paths count one by one. */
const JOINING_MARKS = /[`"“”「」./_()]/g;

/** The nearest comes first, and of equals that of the earlier source. A rare word weighs more than a common one. */
export function nearestTo<Source extends { readonly document: Document }>(
  phrase: string,
  sources: readonly Source[],
): Near<Source>[] {
  const telling = termsOf(phrase).filter(({ size }) => size > 0);
  const terms = uniqueBy(telling, ({ spellings }) => spellings.join()).slice(0, MAX_TERMS);
  if (terms.length === 0) return [];
  const indexes = sources.map(({ document }) => indexOf(document));
  const holdersOf = (keys: readonly string[]) =>
    indexes.map(({ byKey }) => new Set(keys.flatMap((key) => byKey.get(key) ?? [])));
  const total = sum(indexes, ({ count }) => count);
  const weighed = terms.map(({ spellings, concepts, size }) => {
    const [same, alike] = [holdersOf(spellings), holdersOf([...spellings, ...concepts])];
    const count = sum(same, (spans) => spans.size) || sum(alike, (spans) => spans.size) || 1;
    return { same, alike, weight: size * Math.log(1 + total / count) };
  });
  const enough = MIN_SHARE * sum(weighed, ({ weight }) => weight);
  const lengthOf = ({ span }: Near<Source>) => span.end - span.start;
  return sources
    .flatMap((source, at) => {
      const weights = new Map<Span, number>();
      for (const { same, alike, weight } of weighed)
        for (const span of alike[at] ?? [])
          weights.set(span, (weights.get(span) ?? 0) + weight * (same[at]?.has(span) ? 1 : SHARE_OF_SYNONYM));
      return [...weights]
        .flatMap(([span, weight]) => (weight >= enough ? { source, span, weight } : []))
        .sort((a, b) => lengthOf(a) - lengthOf(b));
    })
    .sort((a, b) => b.weight - a.weight)
    .filter(({ weight }, _, [best]) => weight >= (best?.weight ?? 0) * MIN_SHARE_OF_BEST)
    .slice(0, MAX_NEAR);
}

/** The statements of a document and of its description, by the spellings and the concepts of their terms. */
const indexOf = derived((document: Document) => {
  const description = document.frontmatter?.fields.get("description")?.value;
  const described = description ? parseDocument(textAt(document.text, description)).statements() : [];
  const statements = [...described.map((one) => shift(one, description?.start ?? 0)), ...document.statements()];
  const byKey = new Map<string, Span[]>();
  for (const statement of statements) {
    const span = spanOf(statement);
    for (const key of new Set(
      termsOf(statement.text).flatMap(({ spellings, concepts }) => [...spellings, ...concepts]),
    ))
      addTo(byKey, key, span);
  }
  return { byKey, count: statements.length };
});

function termsOf(text: string): Term[] {
  const plain = text.replace(/\]\([^()]*\)/g, " ").replace(JOINING_MARKS, " ");
  const tokens = tokenize(plain);
  lexiconOf(languageOf(plain, tokens) ?? ENGLISH).read(tokens);
  let word: Word | undefined;
  return tokens.flatMap((token, at) => {
    // Only the first token of a listed phrase has its word.
    word = token.word ?? word;
    if (token.kind === "sign" || !word) return [];
    const spellings = isChinese(token)
      ? [(tokens[at - 1]?.text ?? "") + token.text, token.text + (tokens[at + 1]?.text ?? "")].filter(
          (pair) => pair.length > 1,
        )
      : [lexiconOf(ENGLISH).stemOf(token.text)];
    const isConcept = word.role === "thing" || word.role === "action";
    const size = isTerm(word) || word.role === "number" ? (isChinese(token) ? 0.5 : 1) : 0;
    return { spellings, concepts: isConcept ? [`=${word.id}`] : [], size };
  });
}
