/** What a statement's headings, lead-ins and table header add up to. */
import { sortedSet } from "../base/collections";
import { derived, lazy, memoizeText } from "../base/memo";
import { enclosingSections, type Section } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { frameOfText, narrowingTermsOf, type Frame } from "./frame";
import type { Word } from "./lexicon";

export interface HeadingContext {
  /** Under "Don't:", an item is a prohibition. */
  readonly forbids: boolean;
  /** Under "Never commit:" or "When not to cache", an item means something that it does not say. */
  readonly obscures: boolean;
  /** Under "Bad example", it means nothing. */
  readonly silences: boolean;
  readonly conditions: readonly Word[];
  /** What the nearest heading or lead-in names. */
  readonly heading: readonly Word[];
  readonly subjects: readonly string[];
}

/** Equal settings are one object, so that statements that are surrounded alike can share their readings. */
export function headingContextOf({ section, leadIns, tableHeader }: Statement): HeadingContext {
  const introduction = tableHeader ?? leadIns[0];
  if (introduction) return (tableHeader ? belowHeader : belowLeadIn)(introduction);
  return section ? inSection(section) : atTheTop();
}

const interned = memoizeText(200_000, (json) => JSON.parse(json) as HeadingContext);

const MAX_TERMS = 20;

const atTheTop = lazy(() => settingBelow([], []));

const inSection = derived((section: Section) => belowTitles(titlesOf(section).join("\n")));

/** A keystroke makes every section anew, and changes one title at most. */
const belowTitles = memoizeText(200_000, (titles) => settingBelow([], titles.split("\n")));

const titlesOf = (section: Section | undefined): string[] =>
  enclosingSections(section).map(({ title }) => title.replaceAll("\n", " "));

const belowLeadIn = derived((leadIn: Statement) => settingBelow([leadIn, ...leadIn.leadIns], titlesOf(leadIn.section)));

const belowHeader = derived((header: Statement) =>
  settingBelow(header.leadIns, titlesOf(header.section), frameOfText(header.text)),
);

function settingBelow(leadIns: readonly Statement[], titles: readonly string[], table?: Frame): HeadingContext {
  const introductions = leadIns.map(({ text }) => frameOfText(text));
  const headings = titles.map((title) => frameOfText(title));
  const frames = [...introductions, ...headings];
  const [nearest] = frames;
  const context: HeadingContext = {
    forbids: nearest?.forbids === true && nearest.terms.length === 0,
    obscures: frames.some(({ forbids }) => forbids),
    silences: frames.some(({ silences }) => silences) || (table !== undefined && (table.silences || table.forbids)),
    conditions: [...introductions, ...headings.filter(({ isCondition }) => isCondition)]
      .flatMap(narrowingTermsOf)
      .slice(0, MAX_TERMS),
    heading: nearest?.terms.slice(0, MAX_TERMS) ?? [],
    subjects: sortedSet([...frames.flatMap(({ subjects }) => subjects), ...(table?.subjects ?? [])]),
  };
  return interned(JSON.stringify(context));
}
