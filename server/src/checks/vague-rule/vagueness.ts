/** An instruction is vague when every word of it would fit any project, and what it asks for is only praise. */
import { groupBy, splitAt, sum } from "../../base/collections";
import { derived } from "../../base/memo";
import { isExample } from "../../prose/heading-context";
import { has, is, segmentsOf, type Segment } from "../../prose/phrases";
import { BANS, NEGATIONS } from "../../prose/polarity";
import { sentenceOf, type Sentence } from "../../prose/sentence";
import { isChinese } from "../../prose/tokens";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";

const CONTRASTS = ["insteadOf", "moreThan"] as const;
const LISTS = [
  ...NEGATIONS,
  ...CONTRASTS,
  "praise",
  "technicalTerms",
  "genericVerbs",
  "genericWords",
  "padding",
  "and",
  "or",
] as const;
const MAX_LENGTH = 160;
/** Code, a link, a number, a question, or a colon that announces more. */
const CONCRETE_SIGN = /[`\d@<|?？]|\]\(|[:：][*_]*$/;
/** With this much praise, one word that the lists lack does not make a rule concrete. */
const PRAISE_FOR_ONE_OTHER = 2;
const MAX_WORDS_AROUND_SUBJECT = 4;

/** Only those that nothing concrete follows or precedes in their paragraph or item. */
export const vagueStatementsIn = derived((document: Document): readonly Statement[] => {
  const introductions = introductionsIn(document);
  return [...groupBy(document.statements(), ({ block }) => block)].flatMap(([block, statements]) => {
    const { parent } = block;
    const standsAlone = parent ? parent.kind === "item" && parent.children.length === 1 : !introductions.has(block);
    return standsAlone && statements.every(isVague) ? statements : [];
  });
});

function introductionsIn(document: Document): Set<Block> {
  const blocks = document.blocks();
  return new Set(blocks.filter((_, index) => ["list", "code"].includes(blocks[index + 1]?.kind ?? "")));
}

function isVague(statement: Statement): boolean {
  if (!isOnlyPraise(sentenceOf(statement.text))) return false;
  // Below an item that is no label, it is a detail of that item.
  const isDetail = statement.leadIns.some(({ block, text }) => block.parent?.kind === "item" && !/[:：*]$/.test(text));
  return !isDetail && !isExample(statement);
}

const isOnlyPraise = derived(({ text, tokens: all }: Sentence): boolean => {
  if (text.length > MAX_LENGTH || !has(all, "praise") || CONCRETE_SIGN.test(text)) return false;
  const tokens = segmentsOf(all, LISTS);
  const praise = tokens.filter((token) => is(token, "praise")).length;
  // An unknown Chinese word comes as its characters, of which it mostly has two.
  const others = sum(tokens, (token) => (!is(token, "other", "literal") ? 0 : isChinese(token) ? 0.5 : 1));
  const isShort = tokens.filter((token) => !is(token, "stop", "other")).length <= MAX_WORDS_AROUND_SUBJECT;
  const isEmptyPraise = praise >= PRAISE_FOR_ONE_OTHER || (isShort && has(all, "platitudes"));
  if (praise === 0 || others > (isEmptyPraise ? 1 : 0)) return false;
  const instructs = tokens.some((token) => is(token, "genericVerbs", ...BANS, "avoid"));
  return instructs && !tokens.some((token) => is(token, "technicalTerms")) && !rulesOutSomething(tokens);
});

/** "No comments" and "rather than classes" can be checked, however common their words. */
function rulesOutSomething(tokens: readonly Segment<(typeof LISTS)[number]>[]): boolean {
  return splitAt(tokens, (token) => is(token, "stop", "comma")).some((clause) => {
    const turn = clause.findIndex((token) => is(token, ...BANS, ...CONTRASTS));
    return turn >= 0 && !clause.slice(turn).some((token) => is(token, "praise"));
  });
}
