/** The tokens around a path, a command or a tool's name. */
import { countLeading, splitAt } from "../base/collections";
import { textAt, type Span } from "../base/span";
import { ancestorsOf, type Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import { enclosingSections } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { has } from "./phrases";
import { isMostlyUnread, sentenceOf, tokensOf } from "./sentence";
import { countWords, tokenize, withoutCode, type Token, type Tokens } from "./tokens";

export interface Surroundings {
  readonly statement?: Statement;
  /** False in a language that has no pack. */
  readonly isRead: boolean;
  readonly isStruckOut: boolean;
  /** Its sentence, or its table cell, up to it and from it on. */
  readonly before: Tokens;
  readonly after: Tokens;
  /** The same within its clause. The members of a series share theirs. */
  readonly clauseBefore: Tokens;
  readonly clauseAfter: Tokens;
  /** What leads up to it: its clause, or the label from which its list or code block goes on. */
  readonly opening: Tokens;
  /** With the cells before its own. */
  readonly rowBefore: Tokens;
  /** With the rest of its table row. */
  readonly sentence: Tokens;
  /** The sentences before and after it in its paragraph. */
  readonly previous: Tokens;
  readonly next: Tokens;
  /** What introduces its list, table or code block, nearest first. */
  readonly leadIns: readonly Tokens[];
  /** The nearest of those, unless that is a list item that merely has items below it. */
  readonly label: Tokens;
  /** Its column's title and its headings, nearest first. */
  readonly titles: readonly Tokens[];
}

/** A longer title or label is a sentence, in which "example" or "old" may be about anything. */
export const MAX_TITLE_WORDS = 4;
/** Tokens further away than this say nothing about a name. */
const REACH = 100;
const CLAUSE_END = /^(?:[;,—–]|--?)$/;
/** Takes the place of the name, whose own words say nothing about it. */
const NAME = tokenize("`name`");

export function surroundingsOf(document: Document, holder: Span, block: Block): Surroundings {
  const statements = document.statements();
  const at = countLeading(statements, ({ start }) => start <= holder.start) - 1;
  const statement = statementAt(document, holder, block);
  const whole = statement ?? (block.kind === "code" ? { start: 0, end: 0 } : block);
  const { language, tokens } = sentenceOf(textAt(document.text, whole));
  const from = countLeading(tokens, ({ end }) => whole.start + end <= holder.start);
  const to = countLeading(tokens, ({ start }) => whole.start + start < holder.end);
  const [rowBefore, rowAfter] = [tokens.slice(Math.max(0, from - REACH), from), tokens.slice(to, to + REACH)];
  const [before = [], after = []] = [cellsOf(rowBefore).at(-1), cellsOf(rowAfter)[0]];
  const column = statement?.tableHeader && cellsOf(tokensOf(statement.tableHeader.text))[cellsOf(rowBefore).length - 1];
  const beside = (other?: Statement) => (other?.block === block && !statement?.tableHeader ? tokensOf(other.text) : []);
  const leadIns = leadInsOf(document, statement, block).map(({ text }) => sentenceOf(text));
  const nearest = leadIns[0]?.tokens ?? [];
  const label = nearest.at(-1)?.text === ":" || countWords(nearest) <= MAX_TITLE_WORDS ? nearest : [];
  // The document's own title only names the project.
  const headings = enclosingSections(document.sectionAt(holder.start))
    .filter((section) => section.level > 1 || section !== document.sections()[0])
    .map(({ title }) => tokensOf(title));
  const clauseBefore =
    splitIntoClauses(before.slice(0, before.length - seriesLength(before.toReversed()))).at(-1) ?? [];
  const rest = after.slice(seriesLength(after));
  const spoken = block.kind === "code" ? (leadIns[0] ?? { language, tokens }) : { language, tokens };
  return {
    statement,
    isRead: spoken.language !== undefined && (has(spoken.tokens, "is", "never", "always") || !isMostlyUnread(document)),
    isStruckOut: tokens[from]?.kind === "struck",
    before,
    after,
    clauseBefore,
    clauseAfter: splitIntoClauses(rest.slice(Number(rest[0]?.word?.role === "colon")))[0] ?? [],
    opening: countWords(withoutCode(before)) > 0 ? clauseBefore : label,
    rowBefore,
    sentence: [...rowBefore, ...NAME, ...rowAfter],
    previous: beside(statements[at - 1]),
    next: beside(statements[at + 1]),
    leadIns: leadIns.map((leadIn) => leadIn.tokens),
    label,
    titles: column ? [column, ...headings] : headings,
  };
}

export function statementAt(document: Document, holder: Span, block: Block): Statement | undefined {
  const statements = document.statements();
  const statement = statements[countLeading(statements, ({ start }) => start <= holder.start) - 1];
  return statement?.block === block ? statement : undefined;
}

const cellsOf = (row: Tokens): Tokens[] => splitAt(row, ({ text }) => text === "|");

export const splitIntoClauses = (tokens: Tokens): Tokens[] => splitAt(tokens, ({ text }) => CLAUSE_END.test(text));

/** How many tokens at the start only carry on a series. In "no `a`, `b` or `c`", the "no" is about all three. */
function seriesLength(tokens: Tokens): number {
  const isGap = ({ text, word }: Token) => /^[,+]$/.test(text) || word?.role === "and" || word?.role === "or";
  const end = tokens.findIndex((token) => token.kind !== "code" && !isGap(token));
  return tokens.slice(0, end < 0 ? undefined : end).findLastIndex(({ kind }) => kind === "code") + 1;
}

function leadInsOf(document: Document, statement: Statement | undefined, block: Block): readonly Statement[] {
  if (statement && !statement.tableHeader) return statement.leadIns;
  if (block.kind === "heading") return [];
  const statements = document.statements();
  const start = statement?.tableHeader?.start ?? block.start;
  const last = statements[countLeading(statements, (other) => other.start < start) - 1];
  if (!last) return [];
  const gap = textAt(document.text, { start: last.end, end: Math.min(start, last.end + REACH) });
  const isAdjacent = /^[\s>]*$/.test(gap) || (block.parent && ancestorsOf(last.block).includes(block.parent));
  return isAdjacent ? [last, ...last.leadIns] : [];
}
