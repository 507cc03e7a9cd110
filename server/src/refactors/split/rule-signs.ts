/** Signs that a figure holds a rule, or is the subject of one. A false sign only leaves a row unticked. */
import { contains } from "../../base/span";
import { labelOf, warnsOff } from "../../language/label";
import { has, matchesIn, startsWith } from "../../language/phrases";
import { BANS } from "../../language/polarity";
import { isMostlyUnread, says, tokensOf } from "../../language/sentence";
import { countWords, type Tokens } from "../../language/tokens";
import { isPath } from "../../project/path-spelling";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";
import { openTagsAt } from "../move/compose";
import { introducersOf, isHeading, titleOf } from "../move/outline";
import { FENCE, type Figure } from "./figures";

const ORDERS = [...BANS, "avoid", "cannot", "askFirst", "emphasis", "readOnly", "placements", "constraints"] as const;
const CLAUSE_BREAK = /[\n#|│┃║;；。(（：，←→—–]|[.,:!]\s|\s(?:--?|\/\/|<-|->)\s/u;
const CODE_OR_WORD = /`[^`\n]+`|[\w.@/*{}[\]-]+/g;
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})\p{L})+/gu;
const MIN_ORDER_WORDS = 4;

/** Why the figure may be needed in every conversation, as a clause. */
export function ruleSignOf(document: Document, figure: Figure): string | undefined {
  const [first] = figure.pieces;
  if (!first) return undefined;
  const mayDirect = (text: string) => givesOrder(text) || (isMostlyUnread(document) && hasProse(text));
  const introducers = introducersOf(first);
  const leadIns = introducers.filter(({ block }) => block.kind === "paragraph").map(({ text }) => text);
  const headings = introducers.filter((piece) => isHeading(piece) && piece !== titleOf(document));
  const tags = openTagsAt(document, first.index).map(({ opening }) => opening.replace(/[<>_]/g, " "));
  const header = figure.block.kind === "paragraph" ? first.text.split("\n", 1) : [];
  const labels = [...leadIns, ...header, ...tags, ...headings.map(({ text }) => text)];
  // Only the nearest words can make it a pattern to follow, or the steps of all work.
  const nearest = [...leadIns, ...headings.slice(0, 1).map(({ text }) => text)];

  const title = titleOf(document)?.text ?? "";
  if (
    warnsOff(labelOf(title)) ||
    leadIns.some(mayDirect) ||
    labels.some((text) => givesOrder(text) || says(text, "ruleTitles") || warnsOff(labelOf(text))) ||
    nearest.some((text) => says(text, figure.kind === "diagram" ? "everyTask" : "patternTitles"))
  )
    return "what introduces it may make it a rule";
  const lines = figure.pieces.flatMap(({ text }) => text.split("\n")).filter((line) => !FENCE.test(line));
  if (lines.some(mayDirect) || lines.filter(opensWithVerb).length * 2 > lines.length) return "it may have a rule in it";
  const names = [...leadIns, ...headings.map(({ text }) => text)];
  return isReferredTo(document, figure, names) ? "a rule may refer to it" : undefined;
}

/** `names` are the headings and lead-ins by which a rule anywhere in the file could name the figure. */
function isReferredTo(document: Document, { block }: Figure, names: readonly string[]): boolean {
  const home = document.sectionAt(block.start);
  const title = titleOf(document)?.block;
  const isNear = (section: Section | undefined) =>
    section === home || (!!section && !!home && (encloses(section, home) || encloses(home, section)));
  const encloses = (outer: Section, inner: Section) => outer.heading !== title && contains(outer, inner);
  const phrases = names.map(wordsOf).filter((words) => words.trim() !== "");
  const mayRefer = ({ text, start }: Statement) =>
    phrases.some((phrase) => wordsOf(text).includes(phrase)) ||
    (isNear(document.sectionAt(start))
      ? says(text, "pointsAhead", "pointsBack", "countedFiles")
      : says(text, start < block.start ? "pointsAhead" : "pointsBack") && says(text, "countedFiles"));
  return document
    .statements()
    .some((statement) => !contains(block, statement) && mayRefer(statement) && givesOrder(statement.text));
}

/** Each word stands between spaces. Signs and numbers are left out, so that "2. Old code" is found in "#old-code". */
const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(WORD) ?? []).join(" ")} `;

/** Paths and code are left out, since `required/` and `use-cart.ts` ask nothing. */
const clausesOf = (text: string): Tokens[] =>
  text
    .replace(CODE_OR_WORD, (word) => (word.startsWith("`") || isPath(word.replace(/^\*+|[*.]+$/g, "")) ? "\n" : word))
    .split(CLAUSE_BREAK)
    .map((clause) => tokensOf(clause.trim()));

const hasProse = (text: string): boolean => clausesOf(text).some((clause) => countWords(clause) > 1);

export const givesOrder = (text: string): boolean =>
  clausesOf(text).some(
    (clause) => has(clause, ...ORDERS) || startsWith(clause, "habitVerbs", "no", "only") || isImperative(clause),
  );

/** "Test the parser" is an order, and "Test helpers" is a name. */
function isImperative(clause: Tokens): boolean {
  const [verb] = matchesIn(clause, "stepVerbs");
  return !!verb && startsWith(clause, "stepVerbs") && startsWith(clause.slice(verb.to), "articles");
}

/** One such line may be a name, as "Build scripts for the site" is. Most of a figure's lines together are orders. */
const opensWithVerb = (line: string): boolean =>
  clausesOf(line).some((clause) => startsWith(clause, "stepVerbs") && countWords(clause) >= MIN_ORDER_WORDS);
