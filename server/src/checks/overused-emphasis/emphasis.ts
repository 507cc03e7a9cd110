import { derived } from "../../base/memo";
import { shift, textAt, type Span } from "../../base/span";
import { matchesIn } from "../../prose/phrases";
import { BANS } from "../../prose/polarity";
import { sentenceOf, type Sentence } from "../../prose/sentence";
import { isChinese } from "../../prose/tokens";
import type { Document } from "../../syntax/document";

const STRESSED = ["emphasis", ...BANS] as const;
/** Chinese has no capitals, and sets a word apart in their place. */
const SET_APART = { before: /(?:\*\*|【)$/, after: /^[:：!！]?(?:\*\*|】)/ };

/** The first shouted words of each statement that has any. */
export const emphasesIn = derived((document: Document): readonly Span[] =>
  document.statements().flatMap((statement) => {
    const span = emphasisIn(sentenceOf(textAt(document.text, statement)));
    return span ? shift(span, statement.start) : [];
  }),
);

const emphasisIn = derived(({ text, tokens }: Sentence): Span | undefined =>
  matchesIn(tokens, ...STRESSED)
    .map(({ from, to }) => ({ start: tokens[from]?.start ?? 0, end: tokens[to - 1]?.end ?? 0 }))
    .find((span) => {
      const written = textAt(text, span);
      if (!isChinese({ text: written })) return written === written.toUpperCase();
      return SET_APART.before.test(text.slice(0, span.start)) && SET_APART.after.test(text.slice(span.end));
    }),
);
