/** Whether some words, which need be no sentence, may give an order or a caution. */
import { has, matchesIn, startsWith } from "./phrases";
import { BANS } from "./polarity";
import { sentenceOf, tokensOf } from "./sentence";
import { countWords, type Tokens } from "./tokens";
import { isPath } from "../syntax/path-spelling";

export const ORDERS = [
  ...BANS,
  "avoid",
  "cannot",
  "askFirst",
  "emphasis",
  "readOnly",
  "placements",
  "constraints",
] as const;
const CLAUSE_BREAK = /[\n#|│┃║;；。(（：，←→—–]|[.,:!]\s|\s(?:--?|\/\/|<-|->)\s/u;
const CODE_OR_WORD = /`[^`\n]+`|[\w.@/*{}[\]-]+/g;
const WARNING_SIGN = /[⚠❗‼🚨🛑🔒🔐🔴☠💀]/u;
const MIN_ORDER_WORDS = 4;

/** Paths and code are left out, since `required/` and `use-cart.ts` ask nothing. */
const wordingsOf = (text: string): string[] =>
  text
    .replace(CODE_OR_WORD, (word) => (word.startsWith("`") || isPath(word.replace(/^\*+|[*.]+$/g, "")) ? "\n" : word))
    .split(CLAUSE_BREAK)
    .map((clause) => clause.trim());

export const phrasingsOf = (text: string): Tokens[] => wordingsOf(text).map(tokensOf);

export const hasProse = (text: string): boolean => phrasingsOf(text).some((clause) => countWords(clause) > 1);

export const givesOrder = (text: string): boolean =>
  phrasingsOf(text).some(
    (clause) => has(clause, ...ORDERS) || startsWith(clause, "habitVerbs", "no", "only") || isImperative(clause),
  );

/** "Test the parser" is an order, and "Test helpers" is a name. */
function isImperative(clause: Tokens): boolean {
  const [verb] = matchesIn(clause, "stepVerbs");
  return !!verb && startsWith(clause, "stepVerbs") && startsWith(clause.slice(verb.to), "articles");
}

/** One such line may be a name, as "Build scripts for the site" is. Most of a figure's lines together are orders. */
export const opensWithVerb = (line: string): boolean =>
  phrasingsOf(line).some((clause) => startsWith(clause, "stepVerbs") && countWords(clause) >= MIN_ORDER_WORDS);

/**
 * Words that name a thing need no condition, modal, agent or verb of editing. With one of those, or in a language that
 * cannot be read, they may say how the thing is to be treated.
 */
export const mayCaution = (text: string): boolean =>
  WARNING_SIGN.test(text) ||
  wordingsOf(text).some((wording) => {
    const { tokens, language } = sentenceOf(wording);
    return (
      !language || has(tokens, "traps", "must", "without", "modifying", "harms", "topicTitles") || hasAgent(tokens)
    );
  });

/** As in "owned by". */
const hasAgent = (tokens: Tokens): boolean =>
  tokens.some(({ text }, at) => text === "by" && /e[dn]$/.test(tokens[at - 1]?.text ?? ""));
