/** Cuts a sentence into known phrases, literals and other words, so that a check can ask what all of it says. */
import { allMatches } from "../base/matches";
import { textAt } from "../base/span";
import { finderOf, type WordKind } from "./advice-words";
import { byText } from "./by-text";
import { fold } from "./phrases";

/** `literal` is code, `comma` goes on with a list, `stop` ends a clause, and `other` is a word of no given kind. */
export type Mark = "literal" | "number" | "comma" | "stop" | "other";

export interface Token<Kind extends WordKind = WordKind> {
  /** A phrase may be in several lists. */
  readonly kinds: readonly (Kind | Mark)[];
  /** Folded, unless it is a literal. */
  readonly text: string;
}

/** A sentence with its code taken out, so that no word in code is read as prose. */
export interface Masked {
  /** Folded, with `LITERAL` in place of each literal. */
  readonly prose: string;
  readonly literals: readonly string[];
}

const LITERAL = "\ufffc";
const CODE_SPAN = /``[^`]+(?:`[^`]+)*``|`[^`]+`/;
const LINK_TARGET = /\]\([^()\s]*\)/g;
const MARKS = /(\ufffc)|(\d+)|([,、/+&])|([.;:!?()|。—–→]|\s-+\s)|[\p{sc=Han}]|(?:(?!\p{sc=Han})[\p{L}'])+\d*/gu;

/** `alsoLiteral` finds what counts as code without its backticks. It has no capturing groups. */
export function masker(alsoLiteral?: RegExp): (markdown: string) => Masked {
  const literal = new RegExp([CODE_SPAN.source, LITERAL, alsoLiteral?.source].filter(Boolean).join("|"), "g");
  return (markdown) => {
    const literals: string[] = [];
    const prose = markdown.replace(LINK_TARGET, "]").replace(literal, (found) => {
      literals.push(found.replace(/^`+|`+$/g, "").trim());
      return LITERAL;
    });
    return {
      prose: fold(prose)
        .replace(/^\[[ x]\]|\*+/g, "")
        .replaceAll("_", " "),
      literals,
    };
  };
}

export const mask = byText(masker());

/** Where phrases overlap, the first wins, and then the longest. */
export function tokensOf<Kind extends WordKind>({ prose, literals }: Masked, kinds: readonly Kind[]): Token<Kind>[] {
  const tokens: Token<Kind>[] = [];
  let literalCount = 0;
  const addMarks = (text: string) => {
    for (const match of text === " " ? [] : allMatches(MARKS, text)) {
      const mark = match[1] ? "literal" : match[2] ? "number" : match[3] ? "comma" : match[4] ? "stop" : "other";
      if (match[0] === "'") continue;
      tokens.push({ kinds: [mark], text: mark === "literal" ? (literals[literalCount++] ?? "") : match[0] });
    }
  };

  const finder = finderOf(kinds);
  let end = 0;
  for (let phrase; (phrase = finder.next(prose, end)); end = phrase.end) {
    addMarks(prose.slice(end, phrase.start));
    tokens.push({ kinds: phrase.lists as Kind[], text: textAt(prose, phrase) });
  }
  addMarks(prose.slice(end));
  return tokens;
}

export const is = <Kind extends WordKind>(token: Token<Kind> | undefined, ...kinds: NoInfer<Kind | Mark>[]): boolean =>
  token !== undefined && kinds.some((kind) => token.kinds.includes(kind));

/** The runs of tokens between separators. None is empty. */
export function splitAt<Item>(tokens: readonly Item[], isSeparator: (token: Item) => boolean): Item[][] {
  const runs: Item[][] = [[]];
  for (const token of tokens) {
    if (isSeparator(token)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}
