/** The words around a path, a command or a tool's name, without the code that stands among them. */
import { countLeading } from "../../base/collections";
import { textAt, type Span } from "../../base/span";
import { fold } from "../../language/phrases";
import type { ReferenceWords } from "../../language/reference-words";
import { cues, languageOfText } from "../../language/vocabulary";
import { ancestorsOf, type Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { enclosingSections } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";

/** All text is folded. */
export interface Surroundings {
  readonly statement?: Statement;
  /** Undefined for a language whose words are not known. */
  readonly language?: ReferenceWords;
  /** Its sentence, or its table cell, up to it and from it on. */
  readonly before: string;
  readonly after: string;
  /** The same within its clause. The members of a series share theirs. */
  readonly clauseBefore: string;
  readonly clauseAfter: string;
  /** With the cells before its own. */
  readonly rowBefore: string;
  /** With the rest of its table row. */
  readonly sentence: string;
  /** The sentences before and after it in its paragraph. */
  readonly previous: string;
  readonly next: string;
  /** What introduces its list, table or code block, nearest first. */
  readonly leadIns: readonly string[];
  /** Its column's title and its headings, nearest first. */
  readonly titles: readonly string[];
}

/** Stands for a code span. */
export const CODE = "\ufffc";
/** Words further away than this many characters say nothing about a name. */
const REACH = 400;
const CLAUSE_END = /[;,—–]|\s--?\s|[.!?。]\s/;
const SERIES_GAP = /^[\s,、/+&]*$/;

export function surroundingsOf(document: Document, holder: Span, block: Block): Surroundings {
  const { text } = document;
  const statements = document.statements();
  const at = countLeading(statements, ({ start }) => start <= holder.start) - 1;
  const statement = statementAt(document, holder, block);
  const whole = statement ?? (block.kind === "code" ? holder : block);
  const rowBefore = text.slice(Math.max(whole.start, holder.start - REACH), holder.start);
  const rowAfter = text.slice(holder.end, Math.min(whole.end, holder.end + REACH));
  const cellsBefore = proseOf(rowBefore, "end").split("|");
  const [before = "", after = ""] = [cellsBefore.at(-1), proseOf(rowAfter).split("|")[0]];
  const column = statement?.tableHeader && proseOf(statement.tableHeader.text).split("|")[cellsBefore.length - 1];
  const beside = (other?: Statement) => (other?.block === block && !statement?.tableHeader ? proseOf(other.text) : "");
  const leadIns = leadInsOf(document, statement, block);
  // The document's own title only names the project.
  const headings = enclosingSections(document.sectionAt(holder.start))
    .filter((section) => section.level > 1 || section !== document.sections()[0])
    .map(({ title }) => proseOf(title));
  const spoken = block.kind === "code" ? (leadIns[0]?.text ?? "") : `${rowBefore} ${rowAfter}`;
  return {
    statement,
    language: languageOfText(spoken.slice(0, 2 * REACH), document),
    before,
    after,
    clauseBefore: withoutSeries(before, "before").split(CLAUSE_END).at(-1) ?? "",
    clauseAfter:
      withoutSeries(after, "after")
        .replace(/^[\s:—–-]+/, "")
        .split(CLAUSE_END)[0] ?? "",
    rowBefore: cellsBefore.join("|"),
    sentence: `${cellsBefore.join("|")}${CODE}${proseOf(rowAfter)}`,
    previous: beside(statements[at - 1]),
    next: beside(statements[at + 1]),
    leadIns: leadIns.map((leadIn) => proseOf(leadIn.text)),
    titles: column ? [column, ...headings] : headings,
  };
}

export function statementAt(document: Document, holder: Span, block: Block): Statement | undefined {
  const statements = document.statements();
  const statement = statements[countLeading(statements, ({ start }) => start <= holder.start) - 1];
  return statement?.block === block ? statement : undefined;
}

/** A text that was cut at its start pairs its backticks from the end. */
function proseOf(markdown: string, pairFrom: "start" | "end" = "start"): string {
  const parts = markdown.slice(0, 2 * REACH).split(/`+/);
  const codeParity = pairFrom === "end" ? parts.length % 2 : 1;
  const masked = parts.map((part, index) => (index % 2 === codeParity ? CODE : part)).join("");
  return fold(masked.replace(/\]\([^()]*\)|[*[\]]|(?<![a-z])_|_(?![a-z])/gi, "").replace(/\s[\s>]*/g, " "));
}

export const clausesOf = (text: string): string[] => text.split(CLAUSE_END);

/** In "no `a`, `b` or `c`", what is said of the first is said of the last. */
function withoutSeries(text: string, side: "before" | "after"): string {
  const parts = text.split(CODE);
  const isGap = (part = "") => SERIES_GAP.test(cues("conjunctions").removedFrom(part));
  while (parts.length > 1 && isGap(parts.at(side === "before" ? -1 : 0))) parts.splice(side === "before" ? -1 : 0, 1);
  return parts.join(CODE);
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

/** Two Chinese characters count as a word. */
const WORD = /\p{Script=Han}{1,2}|[^\s\p{Script=Han}\p{P}][^\s\p{Script=Han}]*/gu;

export const countWords = (text: string): number => text.match(WORD)?.length ?? 0;
