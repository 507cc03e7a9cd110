/** Finds the passages of a file that Claude also receives from elsewhere, through an index of each document's wordings. */
import { compareText, groupBy } from "../../base/collections";
import { derived, memoizeText } from "../../base/memo";
import { headingContextOf } from "../../prose/heading-context";
import { readingOf } from "../../prose/reading";
import { sentenceOf, tokensOf } from "../../prose/sentence";
import { subjectsDiffer } from "../../prose/subjects";
import { countWords, fold } from "../../prose/tokens";
import { isSent, PeerIndex } from "../../semantics/peers";
import type { MemoryFile } from "../../snapshot/memory-files";
import { covers, overlapOf, triggersOf, type Overlap } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";
import { isNumbered } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";

/** Statements that follow one another, and that one other place has too. */
export interface Duplicate extends CopySource {
  readonly statements: readonly [Statement, ...Statement[]];
  /** Whether the original loads wherever this copy does, so that nothing is lost with the copy. */
  readonly isCovered: boolean;
}

interface CopySource {
  readonly original: { readonly file: MemoryFile; readonly statement: Statement };
  readonly overlap: Overlap;
}

const MIN_WORDS = 6;
/** Short lines count when there are this many in a row. */
const MIN_SHORT_LINES = 3;
const MAX_CANDIDATES = 4;

/** Only the narrower of two files has the duplicate, and in one file the later statement. */
export function duplicatesIn(snapshot: Snapshot, file: MemoryFile): Duplicate[] {
  const sources = new Map<Statement, CopySource>();
  const peersOn = PEERS.around(snapshot, file);
  const overlapWith = derived((other: MemoryFile) => {
    const overlap = overlapOf(snapshot, file, other);
    return overlap && isNarrower(snapshot, file, other) ? overlap : undefined;
  });
  for (const [key, copies] of byWording(file.document)) {
    for (const { file: other, items } of peersOn(key)) {
      const overlap = overlapWith(other);
      if (!overlap) continue;
      const sent = items.slice(0, MAX_CANDIDATES).filter((candidate) => isSent(snapshot, other, candidate));
      for (const copy of copies) {
        const known = sources.get(copy)?.original.file;
        if (known && !isNarrower(snapshot, known, other)) continue;
        const statement = sent.find((candidate) => restates(copy, candidate));
        if (statement) sources.set(copy, { original: { file: other, statement }, overlap });
      }
    }
  }
  for (const { copy, statement } of file.entries.length > 0 ? repeatsIn(file.document) : []) {
    if (!sources.has(copy)) sources.set(copy, { original: { file, statement }, overlap: {} });
  }
  return sources.size === 0 ? [] : passagesOf(snapshot, file, sources);
}

const MARKUP_AND_PUNCTUATION = /(?:[\s*`"“”。、—–]|[.,;:!-](?![a-z\d]))+/g;

const CACHED_CHARACTERS = 500_000;

const keyOf = memoizeText(CACHED_CHARACTERS, (text) => fold(text).replace(MARKUP_AND_PUNCTUATION, ""));

const byWording = derived((document: Document) => groupBy(document.statements(), ({ text }) => keyOf(text)));

const PEERS = new PeerIndex(byWording);

/** Within one file, parallel sections and lists repeat their steps and descriptions on purpose. */
const repeatsIn = derived((document: Document) => {
  const standsAlone = ({ block, start, end, leadIns }: Statement) =>
    start === block.start && end === block.end && leadIns.length === 0;
  const isStep = ({ block: { parent } }: Statement) => parent?.parent !== undefined && isNumbered(parent.parent);
  const isStray = (copy: Statement, first: Statement) =>
    standsAlone(copy) &&
    weightOf(copy) >= MIN_WORDS &&
    (copy.section === first.section ||
      (copy.section?.title !== first.section?.title && !isStep(copy) && readingOf(copy).polarity !== undefined));
  const bySection = groupBy(document.statements(), ({ section }) => section);
  const wordingOf = derived((section: Section) =>
    bySection
      .get(section)
      ?.map(({ text }) => keyOf(text))
      .join(),
  );
  const isInTwin = ({ section: a }: Statement, { section: b }: Statement) =>
    a &&
    b &&
    a !== b &&
    a.title === b.title &&
    (a.parent === b.parent || a.level <= 2) &&
    wordingOf(a) === wordingOf(b);
  const repeated = [...byWording(document).values()].filter((statements) => statements.length > 1);
  return repeated.flatMap(([first, ...copies]) => {
    const alone = [first, ...copies].find((statement) => statement && standsAlone(statement));
    return copies.flatMap((copy) => {
      if (first && isInTwin(copy, first)) return { copy, statement: first };
      return alone && alone.start < copy.start && isStray(copy, alone) && restates(copy, alone)
        ? { copy, statement: alone }
        : [];
    });
  });
});

/** The same words say something else under "Don't", under another condition, or about another language. */
function restates(copy: Statement, original: Statement): boolean {
  if (copy === original) return true;
  const [a, b] = [readingOf(copy), readingOf(original)];
  const holdsForCopy = headingContextOf(original).conditions.every(({ id }) =>
    headingContextOf(copy).conditions.some((word) => word.id === id),
  );
  return a.polarity === b.polarity && holdsForCopy && !subjectsDiffer(a.subjects, b.subjects);
}

/** From the file that should keep a statement to the one that should give it up. */
const SCOPES: readonly MemoryFile["scope"][] = ["managed", "project", "user", "local", "auto-memory"];
const KINDS: readonly MemoryFile["kind"][] = ["claude-md", "agents", "imported", "rule"];

function isNarrower(snapshot: Snapshot, file: MemoryFile, other: MemoryFile): boolean {
  const order =
    Number(covers(snapshot, other, file)) - Number(covers(snapshot, file, other)) ||
    SCOPES.indexOf(file.scope) - SCOPES.indexOf(other.scope) ||
    triggersOf(file).length - triggersOf(other).length ||
    KINDS.indexOf(file.kind) - KINDS.indexOf(other.kind) ||
    file.path.length - other.path.length ||
    compareText(file.path, other.path);
  return order > 0;
}

/** The team has only the project's files, and the user's own file serves other projects too. */
const standsInFor = (snapshot: Snapshot, original: MemoryFile, copy: MemoryFile): boolean =>
  (original.scope === copy.scope || copy.scope === "local" || copy.scope === "auto-memory") &&
  covers(snapshot, original, copy);

function passagesOf(snapshot: Snapshot, file: MemoryFile, sources: ReadonlyMap<Statement, CopySource>): Duplicate[] {
  const all = file.document.statements();
  // A label or a table's header may also serve what is no copy.
  const introductions = new Set(all.map(({ tableHeader, leadIns }) => tableHeader ?? leadIns[0]));
  const isLabel = (statement: Statement) =>
    INTRODUCES.test(statement.text) || (introductions.has(statement) && !statement.block.parent);

  const runs: { source: CopySource; statements: [Statement, ...Statement[]] }[] = [];
  let previous: CopySource | undefined;
  for (const statement of all) {
    const source = isSent(snapshot, file, statement) ? sources.get(statement) : undefined;
    if (source && isLabel(statement)) continue;
    if (source && source.original.file === previous?.original.file) runs.at(-1)?.statements.push(statement);
    else if (source) runs.push({ source, statements: [statement] });
    previous = source;
  }
  return runs
    .filter(
      ({ statements, source }) => isSubstantial(statements) && !isNeededTwice(statements, [file, source.original.file]),
    )
    .map(({ source, statements }) => ({
      ...source,
      statements,
      isCovered: standsInFor(snapshot, source.original.file, file),
    }));
}

/** A page that people read has to stand on its own, and so one sentence may be in both. So may a pointer to another page. */
const isNeededTwice = ([first, ...others]: Duplicate["statements"], files: readonly MemoryFile[]): boolean =>
  others.length === 0 &&
  (/\.md\b/.test(first.text) || files.some(({ kind, path }) => kind === "imported" && !path.includes("/.claude/")));

function isSubstantial(statements: readonly Statement[]): boolean {
  let weight = 0;
  const reachesWeight = (statement: Statement) => (weight += weightOf(statement)) >= 2 * MIN_WORDS;
  if (statements.length >= MIN_SHORT_LINES && statements.some(reachesWeight)) return true;
  return statements.some((statement) => weightOf(statement) >= MIN_WORDS && !isAboutItsPlace(statement));
}

function isAboutItsPlace({ text }: Statement): boolean {
  const first = sentenceOf(text).words.find(({ role }) => role !== "filler");
  return first !== undefined && ["thisText", "pronoun", "is"].includes(first.role);
}

const INTRODUCES = /[:：][*_]{0,3}$/;
const LINK = /\[[^[\]]*\]\([^()]*\)/g;
const LONG_NAME = 15;

/** In words. Code and links add little. */
function weightOf({ text }: Statement): number {
  const tokens = tokensOf(text.replace(LINK, "`a link of some length`")).filter(({ kind }) => kind !== "number");
  return countWords(tokens) + tokens.filter((token) => token.text.length > LONG_NAME).length;
}
