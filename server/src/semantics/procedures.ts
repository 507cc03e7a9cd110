/** Finds procedures: steps to take in order, as against numbered rules or an account of what a program does. */
import { groupBy, splitAt } from "../base/collections";
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import { isCommand } from "../commands/programs";
import { matchesIn, startsWith, without } from "../prose/phrases";
import { BANS, DEMANDS } from "../prose/polarity";
import { says, tokensOf } from "../prose/sentence";
import type { Tokens } from "../prose/tokens";
import { isNumbered, type Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import type { Section } from "../syntax/sections";

/** The span covers the steps. */
export interface Procedure extends Span {
  readonly steps: number;
  /** The sentence that introduces it, or else its heading, as Markdown. Empty if it has neither. */
  readonly title: string;
  /** Its heading if it has the section to itself, else its introduction or the first line of its first step. */
  readonly opening: Span;
  /** Its section if it has that to itself, else its steps with their introduction. This is what to move. */
  readonly whole: Span;
  readonly section?: Section;
}

const MIN_STEPS = 3;
/** Shares of the steps, under a title that announces a procedure and under any other. */
const LIMITS = { announced: { minActions: 0.4, maxRules: 0.4 }, unannounced: { minActions: 0.6, maxRules: 0.2 } };
const OPENING_LENGTH = 200;
const ITEM_MARKER = /^(?:\d+[.)]|[-+*])\s+(?:\[[ xX]\]\s+)?/;
const BOLD_LABEL = /^\*\*[^*]+\*\*[\s:：—–-]*/;
const SHELL_FENCE = /```(?:ba|z)?sh/;
/** A word that ends in a lone "s" is more likely a verb that describes. */
const ORDER = /^[a-z]{3,}(?<![^s]s)$/;

/** In source order. */
export const proceduresIn = derived((document: Document): readonly Procedure[] =>
  [...inLists(document), ...inHeadings(document)].sort((a, b) => a.start - b.start),
);

function inLists(document: Document): Procedure[] {
  const blocks = document.blocks();
  const runs = runsOfSteps(document);
  const runsBySection = groupBy(runs, ({ first }) => document.sectionAt(blocks[first]?.start ?? 0));
  return [...runsBySection].flatMap(([section, own]) =>
    own.flatMap(({ first, items }): Procedure[] => {
      const span = { start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 };
      const before = blocks[first - 1];
      const label = before?.kind === "paragraph" && /[:：*]$/.test(textAt(document.text, before)) ? before : undefined;
      const titles = [label && textAt(document.text, label), section?.title].flatMap((title) => title ?? []);
      const steps = items.map((item) => textAt(document.text, item).slice(0, OPENING_LENGTH).replace(ITEM_MARKER, ""));
      if (!isProcedure(steps, titles)) return [];

      const opensSection = [blocks[first - 1], blocks[first - 2]].includes(section?.heading) && before?.kind !== "list";
      const isAlone = section && opensSection && own.length === 1 && section.level > 1 && section.children.length === 0;
      const lines = document.lines();
      const firstLine = { start: span.start, end: lines.spanOf(lines.lineAt(span.start)).end };
      const opening = isAlone ? section.heading : (label ?? firstLine);
      const whole = isAlone ? section : { start: opening.start, end: span.end };
      return [{ ...span, steps: steps.length, title: titles[0] ?? "", opening, whole, section }];
    }),
  );
}

/** Code that is not indented ends a list, so a list that carries on its numbers is the same run. */
function runsOfSteps(document: Document): { first: number; items: Block[] }[] {
  const runs: { first: number; items: Block[] }[] = [];
  let open: Block[] | undefined;
  document.blocks().forEach((block, first) => {
    if (block.kind === "heading") open = undefined;
    if (block.kind !== "list") return;
    const opening = document.text.slice(block.start, block.start + OPENING_LENGTH);
    const isOrdered = isNumbered(block) || isSequenced(opening.replace(ITEM_MARKER, ""));
    if (!isOrdered) return;
    if (!open || Number.parseInt(opening) !== open.length + 1) runs.push({ first, items: (open = []) });
    for (const item of block.children) open.push(item);
  });
  return runs.filter(({ items }) => items.length >= MIN_STEPS);
}

const isSequenced = (item: string): boolean =>
  startsWith(tokensOf(item), "sequence") || afterStepLabel(item) !== undefined;

/** "Step 1: …" headings under one parent. */
function inHeadings(document: Document): Procedure[] {
  const numbered = document.sections().filter(({ title }) => afterStepLabel(title) !== undefined);
  return [...groupBy(numbered, ({ parent }) => parent)].flatMap(([section, steps]): Procedure[] => {
    const [first] = steps;
    if (!first || steps.length < MIN_STEPS) return [];
    const span = { start: first.start, end: steps.at(-1)?.end ?? first.end };
    const isAlone = section?.children.length === steps.length;
    const [opening, whole] = isAlone ? [section.heading, section] : [first.heading, span];
    return [{ ...span, steps: steps.length, title: section?.title ?? "", opening, whole, section }];
  });
}

function afterStepLabel(text: string): Tokens | undefined {
  const tokens = tokensOf(text);
  const rest = startsWith(tokens, "stepLabels") ? tokens.slice(matchesIn(tokens, "stepLabels")[0]?.to) : [];
  const number = rest.findIndex(({ kind, text }) => kind !== "number" && !/[一二三四五六七八九十步]/.test(text));
  return rest.length === 0 || number === 0 ? undefined : rest.slice(number);
}

function isProcedure(steps: readonly string[], titles: readonly string[]): boolean {
  const telling = titles.find((title) => says(title, "procedureTitles", "listTitles"));
  if (telling !== undefined && says(telling, "listTitles")) return false;
  const shareOf = (test: (step: string) => boolean) => steps.filter(test).length / steps.length;
  const limits = telling === undefined ? LIMITS.unannounced : LIMITS.announced;
  return shareOf(asksForAction) >= limits.minActions && shareOf(statesRule) <= limits.maxRules;
}

const statesRule = (step: string): boolean =>
  [step, step.replace(BOLD_LABEL, "")].some((text) =>
    startsWith(openingOf(text), ...BANS, ...DEMANDS, "avoid", "habitVerbs", "when"),
  );

/** "`npm test` must pass" starts with its command, and not with "must". */
const openingOf = (step: string): Tokens => splitAt(tokensOf(step), ({ kind }) => kind === "code")[0] ?? [];

function asksForAction(step: string): boolean {
  const tokens = afterStepLabel(step) ?? tokensOf(step);
  // A command makes a step in any language.
  if (tokens.some(({ kind, literal = "" }) => kind === "code" && isCommand(literal)) || SHELL_FENCE.test(step))
    return true;
  const afterPlace = tokens.slice(tokens.findIndex(({ text }) => text === ",") + 1);
  return [tokens, tokensOf(step.replace(BOLD_LABEL, "")), afterPlace].some((part) => {
    const rest = without(part, "sequence");
    return startsWith(rest, "stepVerbs") || (ORDER.test(rest[0]?.text ?? "") && startsWith(rest.slice(1), "articles"));
  });
}

/** Whether a title names a task that comes up now and then. "Workflow" and "Before every commit" do not. */
export function namesOccasion(title: string): boolean {
  const rest = without(tokensOf(title), "plainProcedureTitles", "articles", "filler");
  return !says(title, "everyTask") && rest.some(({ kind }) => kind === "word" || kind === "code");
}
