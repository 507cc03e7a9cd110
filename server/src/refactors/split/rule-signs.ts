/** Signs that a figure holds a rule, or is the subject of one. A false sign only leaves a row unticked. */
import { contains } from "../../base/span";
import { labelOf, warnsOff } from "../../prose/label";
import { has, startsWith, without } from "../../prose/phrases";
import { isMostlyUnread, says } from "../../prose/sentence";
import { countWords } from "../../prose/tokens";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";
import { openTagsAt } from "../move/compose";
import { introducersOf, isHeading, outlineOf, titleOf, type Piece } from "../move/outline";
import { FENCE, type Figure } from "./figures";
import { givesOrder, hasProse, mayCaution, opensWithVerb, ORDERS, phrasingsOf } from "../../prose/order-signs";

const HARMLESS = ["announcements", "mapTitles", "countedFiles", "frontend", "backend", "mobile"] as const;
const POINTERS = ["pointsAhead", "pointsBack", "countedFiles"] as const;
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})\p{L})+/gu;
/** A line of a diagram whose first word is a slash command, as `/review` is. */
const SLASH_COMMAND = /^[^\p{L}\p{N}/]*\/[a-z][a-z-]*(?:\s|$)/u;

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

  const names = [...leadIns, ...headings.map(({ text }) => text)];
  const isDiagram = figure.kind === "diagram";

  const title = titleOf(document)?.text ?? "";
  if (
    warnsOff(labelOf(title)) ||
    leadIns.some(mayDirect) ||
    labels.some((text) => givesOrder(text) || says(text, "ruleTitles") || warnsOff(labelOf(text))) ||
    nearest.some((text) => (isDiagram ? says(text, "everyTask", "procedureTitles") : says(text, "patternTitles"))) ||
    names.some((text) => saysMoreThanName(figure, text, figure.isBare && text === nearest[0]))
  )
    return "the text that introduces it may make it a rule";
  const lines = figure.pieces.flatMap(({ text }) => text.split("\n")).filter((line) => !FENCE.test(line));
  // A diagram tells what happens, so it has conditions and verbs even where it asks nothing.
  const mayAsk = (line: string) => mayDirect(line) || (isDiagram ? SLASH_COMMAND.test(line) : mayCaution(line));
  if (lines.some(mayAsk) || lines.filter(opensWithVerb).length * 2 > lines.length) return "it may have a rule in it";
  if (neighboursOf(document, figure).some(({ text }) => commentsOn(figure, text)))
    return "the text beside it may make it a rule";
  return isReferredTo(document, figure, names) ? "a rule may refer to it" : undefined;
}

/**
 * No list of the words that make a rule is ever whole. So words that are about the files must be known to be harmless:
 * each one announces a figure, or is a name in it. `isOnlyClue` tells that nothing else says why the files are listed.
 */
function saysMoreThanName({ pieces }: Figure, text: string, isOnlyClue = false): boolean {
  const clauses = phrasingsOf(text);
  const others = clauses.flatMap((clause) => without(clause, ...HARMLESS)).filter(({ kind }) => kind === "word");
  if (others.length === 0) return false;
  if (mayCaution(text)) return true;
  const isAboutFiles = isOnlyClue || clauses.some((clause) => has(clause, ...POINTERS));
  const names = wordsOf(pieces.map((piece) => piece.text).join("\n"));
  return isAboutFiles && others.some((word) => !names.includes(wordsOf(word.text)));
}

/** The text just before a figure and its lead-ins, and just after it, within its section. */
function neighboursOf(document: Document, { pieces }: Figure): Piece[] {
  const outline = outlineOf(document);
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return [];
  const opening = introducersOf(first).findLast((piece) => !isHeading(piece)) ?? first;
  return [outline[opening.index - 1], outline[last.index + 1]].flatMap((piece) =>
    piece && !isHeading(piece) && !piece.onlyIntroduces && piece.block.kind !== "code" ? piece : [],
  );
}

/** Text that points at the figure is about it, and so is an order or a caution that names nothing else. */
function commentsOn(figure: Figure, text: string): boolean {
  const clauses = phrasingsOf(text);
  const points = clauses.some((clause) => has(clause, ...POINTERS) || startsWith(clause, "pronoun"));
  const isBareOrder = clauses.some(
    (clause) => has(clause, ...ORDERS) && countWords(without(clause, ...ORDERS, "filler", "stepVerbs")) === 0,
  );
  return isBareOrder || (!text.includes("`") && (points || mayCaution(text)) && saysMoreThanName(figure, text, true));
}

/** `names` are the headings and lead-ins by which a rule anywhere in the file could name the figure. */
function isReferredTo(document: Document, { block }: Figure, names: readonly string[]): boolean {
  const home = document.sectionAt(block.start);
  const title = titleOf(document)?.block;
  const isNear = (section: Section | undefined) =>
    section === home || (!!section && !!home && (encloses(section, home) || encloses(home, section)));
  const encloses = (outer: Section, inner: Section) => outer.heading !== title && contains(outer, inner);
  const phrases = names.map(wordsOf).filter((words) => words.trim() !== "");
  const hasName = (words: string) => phrases.some((phrase) => words.includes(phrase));
  const mayRefer = ({ text, start }: Statement) =>
    hasName(wordsOf(text)) ||
    (isNear(document.sectionAt(start))
      ? says(text, "pointsAhead", "pointsBack", "countedFiles")
      : says(text, start < block.start ? "pointsAhead" : "pointsBack") && says(text, "countedFiles"));
  return document
    .statements()
    .some(
      (statement) =>
        !contains(block, statement) &&
        mayRefer(statement) &&
        (givesOrder(statement.text) || says(statement.text, "must", "modifying")),
    );
}

/** Each word stands between spaces. Signs and numbers are left out, so that "2. Old code" is found in "#old-code". */
const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(WORD) ?? []).join(" ")} `;
