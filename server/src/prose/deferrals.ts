/** Whether a text says that a file which it imports is read only when it is needed. */
import { textAt, touches, type Span } from "../base/span";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";
import { isExample } from "./heading-context";
import { has, matchesIn, startsNear, without } from "./phrases";
import { tokensOf } from "./sentence";
import { countWords, type Tokens } from "./tokens";

/** Stands for an import, whose path would otherwise be read as words. */
const IMPORT = "`@`";
const WRITTEN_IMPORT = /(?<![\w`])@(?:\\ |[\w./~-]|[^\p{ASCII}\p{P}])*[\w/]/gu;
/** An entry of a list has no more words than this before its import. */
const MAX_LABEL = 6;
const LOADING = ["loading", "reading", "lookingUp"] as const;

/** The words that say so: those of the import's own sentence, or of what introduces a list of imports. */
export function deferralOf(document: Document, found: Span): Tokens | undefined {
  const statements = document.statements();
  const at = statements.findIndex((statement) => touches(statement, found.start));
  const statement = statements[at];
  if (!statement || isExample(statement)) return undefined;
  const before = textAt(document.text, { start: statement.start, end: found.start }).split(/[;；]/).at(-1) ?? "";
  const after = textAt(document.text, { start: found.end, end: statement.end }).split(/[;；]/)[0] ?? "";
  const own = read(before + IMPORT + after);
  if (defers(own)) return own;
  if (has(own, "eagerly") || countWords(read(before.split("\n").at(-1) ?? "")) > MAX_LABEL) return undefined;
  // The nearest introduction that says when its files load decides.
  const introduction = [
    ...statement.leadIns.map(({ text }) => text),
    statement.tableHeader?.text ?? "",
    ...paragraphBefore(statements, at).map(({ text }) => text),
    statement.section?.title ?? "",
    statement.section?.parent?.title ?? "",
  ]
    .map(read)
    .find((tokens) => defers(tokens) || has(tokens, "eagerly"));
  return introduction && defers(introduction) ? introduction : undefined;
}

const read = (text: string): Tokens => tokensOf(text.replace(WRITTEN_IMPORT, IMPORT));

/** The last paragraph of the section before a run of imports, from its last sentence. */
function paragraphBefore(statements: readonly Statement[], at: number): Statement[] {
  const earlier = statements.slice(0, at).filter(({ section }) => section === statements[at]?.section);
  const last = earlier.findLast(({ text, block }) => !text.includes("@") && block.parent?.kind !== "item");
  return earlier.filter(({ block, text }) => block === last?.block && !text.includes("@")).reverse();
}

/** "Guides, loaded on demand" does. "Images are loaded on demand" is about the product. */
function defers(tokens: Tokens): boolean {
  const [cue] = matchesIn(tokens, "onDemand", "whenNeeded");
  if (!cue || has(without(tokens, "onDemand"), "eagerly")) return false;
  const lead = tokens.slice(0, cue.from);
  if (has(lead.slice(-4), "never", "no", "cannot", "insteadOf")) return false;
  const isOfLoading = has(tokens, ...LOADING) || has(tokens, "onDemand");
  const beforeLoading = tokens.slice(0, matchesIn(tokens, ...LOADING, "onDemand", "whenNeeded")[0]?.from);
  const namesText = has(beforeLoading, "texts") || beforeLoading.some(({ text }) => text === IMPORT);
  // What is left is the thing that is loaded, or the occasion, which follows the cue.
  const things = without(lead, ...LOADING, "texts", "filler", "is", "only", "pronoun").filter(
    ({ kind }) => kind !== "code",
  );
  const [next] = without(tokens.slice(cue.to), ...LOADING, "filler");
  const isBare = countWords(things) === 0;
  const opensWithTopic =
    cue.from === 0 && next?.kind === "word" && has(tokens, "onDemand") && !startsNear(tokens.slice(cue.to), 2, "texts");
  if (namesText) return isOfLoading || isBare;
  return isOfLoading && !opensWithTopic && (isBare || (startsNear(lead, 0, ...LOADING) && has(lead, "texts")));
}
