/** Finds the passages of a file that Claude also receives from elsewhere, through each document's statements by wording. */
import { compareText } from "../base/collections";
import { derived, memoizeText } from "../base/memo";
import type { MemoryFile } from "../reach/memory-files";
import { covers, neighboursOf, overlapOf, triggersOf, type Overlap } from "../reach/overlap";
import type { Snapshot } from "../snapshot";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";
import { SUBJECT_GROUPS } from "./choices";
import { wordingOf } from "./lexicon";
import { fold } from "./phrases";
import { readingOf } from "./reading";
import { isSent, sharedKeys } from "./statement-index";

/** Statements that follow one another, and that one other place has too. */
export interface Duplicate {
  readonly statements: readonly [Statement, ...Statement[]];
  readonly original: { readonly file: MemoryFile; readonly statement: Statement };
  readonly overlap: Overlap;
  /** Whether the original loads wherever this copy does, so that nothing is lost with the copy. */
  readonly isCovered: boolean;
}

type Original = Pick<Duplicate, "original" | "overlap">;

const MIN_WORDS = 6;
const CHARACTERS_A_WORD = 2;
const LONG_NAME = 15;
const MAX_CANDIDATES = 4;

/** Only the narrower of two files has the duplicate, and in one file the later statement. */
export function duplicatesIn(snapshot: Snapshot, file: MemoryFile): Duplicate[] {
  const own = statementsByWording(file.document);
  if (own.size === 0) return [];
  const originals = new Map<Statement, Original>();
  for (const other of neighboursOf(snapshot, file)) {
    const pairs = sharedKeys(own, statementsByWording(other.document));
    const overlap = pairs.length > 0 && overlapOf(snapshot, file, other);
    if (!overlap || !isNarrower(snapshot, file, other)) continue;
    for (const [copies, candidates] of pairs) {
      for (const copy of copies) {
        const known = originals.get(copy)?.original.file;
        if (!isSent(file, copy) || (known && !isNarrower(snapshot, known, other))) continue;
        const statement = candidates
          .slice(0, MAX_CANDIDATES)
          .find((candidate) => isSent(other, candidate) && meanTheSame(copy, candidate));
        if (statement) originals.set(copy, { original: { file: other, statement }, overlap });
      }
    }
  }
  for (const [statement, ...copies] of file.entries.length > 0 ? repeatsIn(file.document) : []) {
    for (const copy of copies) {
      if (statement && !originals.has(copy) && isSent(file, copy) && repeats(copy, statement))
        originals.set(copy, { original: { file, statement }, overlap: {} });
    }
  }
  return originals.size === 0 ? [] : passagesOf(snapshot, file, originals);
}

const statementsByWording = derived((document: Document): ReadonlyMap<string, readonly Statement[]> => {
  const index = new Map<string, Statement[]>();
  for (const statement of document.statements()) {
    const { key, isSubstantial } = wordsOf(statement.text);
    if (!isSubstantial || isTableHeader(statement)) continue;
    const copies = index.get(key);
    if (!copies) index.set(key, [statement]);
    else copies.push(statement);
  }
  return index;
});

const repeatsIn = derived((document: Document) =>
  [...statementsByWording(document).values()].filter((copies) => copies.length > 1),
);

const NOT_PROSE = /`[^`]*`|\[[^[\]]*\]\([^()]*\)|\S*[/@]\S*/g;
const SPACELESS = /[\u3040-\u9fff]/g;
const INTRODUCES = /[:：][*_]*$/;

/** The wording without its markup, letter case and punctuation. Code and links add little to its weight. */
const wordsOf = memoizeText(2_000_000, (text) => {
  const folded = fold(text);
  const key = folded.replace(/(?:[\s*`"“”。、—–]|[.,;:!-](?![a-z\d]))+/g, "");
  const prose = folded.replace(NOT_PROSE, (part) => (part.length > LONG_NAME ? " x x " : " x "));
  const spaceless = prose.match(SPACELESS)?.length ?? 0;
  const words = prose.replace(SPACELESS, " ").match(/\p{L}[\p{L}\d'-]*/gu)?.length ?? 0;
  return { key, isSubstantial: words + spaceless / CHARACTERS_A_WORD >= MIN_WORDS && !INTRODUCES.test(text) };
});

const isTableHeader = ({ text, tableHeader }: Statement): boolean => text.startsWith("|") && !tableHeader;

/** The same words say something else under "Don't", or about another language. */
function meanTheSame(a: Statement, b: Statement): boolean {
  const [ofA, ofB] = [readingOf(a), readingOf(b)];
  const differIn = (group: readonly string[]) => {
    const [inA, inB] = [ofA, ofB].map(({ subjects }) => subjects.filter((id) => group.includes(id)));
    return Boolean(inA?.length && inB?.length && !inA.some((id) => inB.includes(id)));
  };
  return !isAboutItsPlace(a) && ofA.polarity === ofB.polarity && !SUBJECT_GROUPS.some(differIn);
}

function isAboutItsPlace({ text }: Statement): boolean {
  const first = wordingOf(text).words.find(({ role }) => role !== "filler");
  return first?.role === "thisText" || first?.role === "pronoun";
}

/** Within one file, parallel sections and lists repeat their steps and descriptions on purpose. */
function repeats(copy: Statement, first: Statement): boolean {
  const standsAlone = ({ block, start, end, leadIns, tableHeader }: Statement) =>
    start === block.start && end === block.end && leadIns.length === 0 && !tableHeader;
  if (!standsAlone(copy) || !standsAlone(first) || !meanTheSame(copy, first)) return false;
  return (
    copy.section === first.section ||
    (copy.section?.title !== first.section?.title && readingOf(copy).polarity !== undefined)
  );
}

/** From the file that should keep a statement to the one that should give it up. */
const KINDS: readonly MemoryFile["kind"][] = [
  "claude-md",
  "agents",
  "imported",
  "rule",
  "local",
  "memory-index",
  "memory-topic",
];
const SCOPES: readonly MemoryFile["scope"][] = ["managed", "project", "user", "local", "auto-memory"];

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

/** Joins neighbouring duplicates, and the short lines between them that the other file has too. */
function passagesOf(snapshot: Snapshot, file: MemoryFile, originals: ReadonlyMap<Statement, Original>): Duplicate[] {
  const passages: (Duplicate & { statements: [Statement, ...Statement[]] })[] = [];
  let open: (typeof passages)[number] | undefined;
  for (const statement of file.document.statements()) {
    const found = originals.get(statement);
    const source = open?.original.file;
    const continues = found
      ? found.original.file === source
      : source && source !== file && wordingsIn(source.document).has(wordsOf(statement.text).key);
    if (open && continues) open.statements.push(statement);
    else if (!found) open = undefined;
    else
      passages.push(
        (open = { ...found, statements: [statement], isCovered: standsInFor(snapshot, found.original.file, file) }),
      );
  }
  return passages;
}

const wordingsIn = derived((document: Document) => new Set(document.statements().map(({ text }) => wordsOf(text).key)));
