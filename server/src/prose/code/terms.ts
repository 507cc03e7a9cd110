/** A sentence as the reader of bans on code sees it: its words, with the code among them told apart. */
import { textAt } from "../../base/span";
import { LIBRARIES } from "../../ecosystems/constructs";
import type { ListName } from "../language";
import { tokensOf } from "../sentence";
import { CODE_SPAN, type Token } from "../tokens";
import type { Word } from "../words";

export interface Term {
  readonly word: Word;
  /** As it is written. Code has no backticks. */
  readonly text: string;
  readonly isCode: boolean;
  /** The lists that hold the whole of it. */
  readonly lists: readonly ListName[];
}

export type Terms = readonly Term[];

/** These end a clause. */
export const BREAKS = ["stop", "colon", "open", "close", "comma", "but"] as const;

/** A cue of several words makes one term of them. */
const CUES: readonly ListName[] = [
  "codeVerbs",
  "dependingOn",
  "silencing",
  "codePadding",
  "shippedCode",
  "continuations",
];

const CALL = /[A-Za-z_][\w.:]*!?\(\)/.source;
const CAMEL_CASE = /[a-z]{2,}(?:[A-Z][a-z]+)+/.source;
/** The usual names of some constructs, which every language borrows. */
const BY_NAME = /[Ii]nline styles|(?:[Ww]ildcard|[Ss]tar) imports(?! \(`)|(?<=[Bb]are )except(?=s?\b)/.source;
const NAMED = /console\.[a-z]+|process\.env|@ts-[a-z-]+|eslint-disable|!important|SELECT \\?\*|(?:print|panic|dbg)\w*!/
  .source;
/** These are words of prose too, so they are code only at the end of a short ban. */
const KEYWORD =
  /(?<=\b(?:[Nn][Oo]|[Uu]se|USE|[Aa]void) )(?:any|var|eval|unwrap|print)(?= types?\b| statements?\b| ?[,;.()—–-]|\*|$)/
    .source;
/** Some names of libraries are plain words far more often. */
const LIBRARY = `(?!requests|moment|underscore|anyhow|pickle|testify)(?:${[...LIBRARIES].join("|")})`;
const CODE_OR_BARE = new RegExp(
  String.raw`${CODE_SPAN}|\]\([^()]*\)|(?<![\w./-])(${CALL}|${NAMED}|${BY_NAME}|${KEYWORD}|${CAMEL_CASE}|${LIBRARY}(?:/${LIBRARY})*)(?![\w-]|\.\w)`,
  "g",
);

export function termsOf(sentence: string): Term[] {
  const text = sentence.replace(CODE_OR_BARE, (whole, bare?: string) =>
    bare ? ` \`${bare.replace("\\", "").replaceAll("/", "` / `")}\` ` : whole,
  );
  const tokens = tokensOf(text);
  const terms: Term[] = [];
  for (let at = 0; at < tokens.length;) {
    const token = tokens[at] as Token;
    const own = token.tags.filter(({ list }) => list === token.word?.list || CUES.includes(list));
    const length = Math.max(1, ...own.map((tag) => tag.length));
    const lists = token.tags.flatMap((tag) => (tag.length === length ? tag.list : []));
    const isWhole = !token.word?.list || lists.includes(token.word.list);
    const written = textAt(text, { start: token.start, end: tokens[at + length - 1]?.end ?? token.end });
    const word: Word | undefined = isWhole ? token.word : { role: "unknown", id: written };
    const isCode = token.kind === "code";
    if (word && isCode)
      terms.push({ word: { role: "literal", id: word.id }, text: token.literal ?? "", isCode, lists: [] });
    else if (word) terms.push({ word, text: written, isCode, lists });
    at += length;
  }
  return terms;
}

export const hasRole = (term: Term | undefined, ...roles: Word["role"][]): boolean =>
  term !== undefined && roles.includes(term.word.role);

export const isListed = (term: Term | undefined, ...lists: ListName[]): boolean =>
  term !== undefined && lists.some((list) => term.lists.includes(list));

/** Chinese forbids with the word with which it denies. */
export const isNegation = (term: Term | undefined): boolean =>
  hasRole(term, "banned", "avoid") || (hasRole(term, "never") && (term?.word.list !== "cannot" || term.text === "不"));

export const isImporting = (term: Term | undefined): boolean => isListed(term, "import", "dependingOn");

export const isVerb = (term: Term | undefined): boolean =>
  isImporting(term) || isListed(term, "codeVerbs", "employing");

export const isPadding = (term: Term | undefined): boolean =>
  hasRole(term, "filler", "every") || isListed(term, "codePadding", "emphasis");

export const isSeparator = (term: Term | undefined): boolean => hasRole(term, "comma", "or", "and");

/** The position of the first term from `start` on that is not skipped, or else the end. */
export function skipping(terms: Terms, start: number, isSkipped: (term: Term) => boolean): number {
  const at = terms.findIndex((term, index) => index >= start && !isSkipped(term));
  return at < 0 ? terms.length : at;
}
