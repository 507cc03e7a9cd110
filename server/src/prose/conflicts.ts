/** Finds the statements that disagree with one of a file's own, through each document's claims by topic. */
import { addTo } from "../base/collections";
import { derived } from "../base/memo";
import { basename, relative } from "../base/paths";
import type { MemoryFile } from "../reach/memory-files";
import { neighboursOf, overlapOf, triggersOf, type Overlap } from "../reach/overlap";
import type { Snapshot } from "../snapshot";
import { topLevelOf } from "../syntax/block";
import type { Document } from "../syntax/document";
import { enclosingSections } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { EXTENSIONS } from "./choices";
import type { Claim } from "./claim";
import { clash, isProgrammingLanguage, shareCase, subjectsOf, type Side } from "./disagreement";
import { frameOfText, isSubject } from "./frame";
import { isTerm, wordingOf } from "./lexicon";
import type { Name } from "./names";
import { readingOf, type Reading } from "./reading";
import { isSent, sharedKeys } from "./statement-index";

export interface Conflict {
  readonly statement: Statement;
  readonly claim: Claim;
  readonly other: { readonly file: MemoryFile; readonly statement: Statement };
  readonly overlap: Overlap;
}

interface Stated {
  readonly statement: Statement;
  readonly claim: Claim;
  readonly reading: Reading;
}

/** Keeps the work linear, and the findings few, in a file that says one thing in a thousand ways. */
const MAX_CLAIMS_A_TOPIC = 16;

/** One for each statement that has any, in the order of the text. */
export function conflictsIn(snapshot: Snapshot, file: MemoryFile): Conflict[] {
  const own = claimsByTopic(file.document);
  if (own.size === 0) return [];
  const conflicts = new Map<Statement, Conflict>();
  for (const other of [...neighboursOf(snapshot, file), file]) {
    for (const [ours, theirs] of sharedKeys(own, claimsByTopic(other.document))) {
      for (const a of ours) {
        for (const b of theirs) {
          if (a.statement === b.statement || conflicts.has(a.statement) || !clash(a.claim, b.claim)) continue;
          const overlap = meetingOf(snapshot, file, a, other, b);
          if (overlap) conflicts.set(a.statement, { ...a, other: { file: other, statement: b.statement }, overlap });
        }
      }
    }
  }
  return [...conflicts.values()].sort((a, b) => a.statement.start - b.statement.start);
}

const claimsByTopic = derived((document: Document): ReadonlyMap<string, readonly Stated[]> => {
  const topics = new Map<string, Stated[]>();
  const statements = document.statements();
  const readings = statements.map(readingOf);
  // In a text in another language, even the lines that look English are not.
  if (readings.filter(({ language }) => !language).length * 2 > readings.length) return topics;
  const excused = excusedIn(statements, readings);
  statements.forEach((statement, index) => {
    const reading = readings[index] as Reading;
    if (excused(statement)) return;
    for (const claim of reading.claims) {
      const known = topics.get(claim.topic) ?? [];
      // A statement that is repeated has one claim, and gets one finding.
      if (known.length < MAX_CLAIMS_A_TOPIC && !known.some((stated) => stated.claim === claim))
        addTo(topics, claim.topic, { statement, claim, reading });
    }
  });
  return topics;
});

/** An exception or an override holds for its paragraph. A paragraph that only announces one holds for its section. */
function excusedIn(statements: readonly Statement[], readings: readonly Reading[]): (statement: Statement) => boolean {
  const excused = new Set<unknown>();
  statements.forEach(({ block, section, leadIns }, index) => {
    const { overrides, hasException, isAbsolute } = readings[index] as Reading;
    if (overrides || hasException) excused.add(block).add(leadIns[0]?.block ?? block);
    if (overrides && !isAbsolute && block.parent?.kind !== "item") excused.add(section);
  });
  if (excused.size === 0) return () => false;
  return ({ block, section }) =>
    excused.has(block) || excused.has(undefined) || enclosingSections(section).some((outer) => excused.has(outer));
}

function meetingOf(
  snapshot: Snapshot,
  fileA: MemoryFile,
  a: Stated,
  fileB: MemoryFile,
  b: Stated,
): Overlap | undefined {
  if (!isSent(fileA, a.statement) || !isSent(fileB, b.statement)) return undefined;
  const inOneFile = fileA === fileB;
  const [sideA, sideB] = [sideOf(snapshot, fileA, a), sideOf(snapshot, fileB, b)];
  if (!shareCase(sideA, sideB, inOneFile)) return undefined;
  if (isDeepInTopic(a, b) || isDeepInTopic(b, a)) return undefined;
  if (inOneFile) return areApart(a, b) ? undefined : {};
  if (isAboutElsewhere(snapshot, a, sideB) || isAboutElsewhere(snapshot, b, sideA)) return undefined;
  const languages = [...subjectsOf(sideA), ...subjectsOf(sideB)].filter(isProgrammingLanguage);
  const endings = languages.flatMap((language) => EXTENSIONS[language as Name] ?? []);
  return overlapOf(snapshot, fileA, fileB, endings);
}

function sideOf(snapshot: Snapshot, file: MemoryFile, { claim, reading }: Stated): Side {
  const place = placesOf(snapshot)(file);
  const areas = [...place].filter((id) => isSubject(id) && !isProgrammingLanguage(id));
  return { claim, place, subjects: [...reading.subjects, ...areas] };
}

const placesOf = derived(({ root }: Snapshot) =>
  derived((file: MemoryFile): ReadonlySet<string> => {
    const paths = triggersOf(file).flatMap(({ folder, paths }) => [
      relative(root, folder),
      ...(paths?.globs.map(({ text }) => text) ?? []),
    ]);
    if (paths.length === 0) return new Set();
    const names = [...paths.flatMap((path) => path.split(/[/.*{},]+/)), file.document.sections()[0]?.title ?? ""];
    const folders = paths.map((path) => path.replace(/\/?\*.*/, "").toLowerCase());
    const words = names.flatMap((name) => wordingOf(name).words.filter(isTerm));
    return new Set([...words.map(({ id }) => id), ...folders, ...folders.map((folder) => `${folder}/`)]);
  }),
);

/** Whether a statement or its heading names a folder other than the one that the other file loads for. */
function isAboutElsewhere({ index }: Snapshot, { statement, claim }: Stated, other: Side): boolean {
  const { place } = other;
  if (place.size === 0) return false;
  const headings = enclosingSections(statement.section).filter(({ parent }) => parent);
  const named = [...claim.domain, ...headings.flatMap(({ title }) => namesIn(title))];
  return named.some(
    (id) =>
      !place.has(id) &&
      !other.claim.domain.includes(id) &&
      index.foldersNamed(basename(id.replace(/[/*]+$/, ""))).length > 0,
  );
}

const namesIn = (title: string): string[] =>
  frameOfText(title)
    .terms.filter(({ role, id }) => role === "unknown" || role === "literal" || id === "api")
    .map(({ id }) => id);

/** Far down in a long text, a statement is about what its headings name. */
function isDeepInTopic({ statement, claim }: Stated, other: Stated): boolean {
  if (claim.choice ?? claim.limit) return false;
  const namesAbove = ({ section }: Statement, level: number) =>
    enclosingSections(section).flatMap((outer) => (outer.level >= level ? namesIn(outer.title) : []));
  const [names, known] = [namesAbove(statement, 3), [...claim.core, ...namesAbove(other.statement, 1)]];
  return names.length > 0 && !names.some((name) => known.includes(name));
}

/** Whether the author of one file has set two statements side by side, or under the names of two different things. */
function areApart(a: Stated, b: Stated): boolean {
  const [first, second] = [a.statement, b.statement];
  const conditionsOf = ({ claim }: Stated) => [...claim.domain, ...claim.restrictions].join();
  if (!a.claim.isGeneral && !b.claim.isGeneral) return true;
  if (first.section === second.section) {
    // Between two lists there is some text, which may say how they differ.
    const inTwoLists =
      first.block.parent && second.block.parent && topLevelOf(first.block) !== topLevelOf(second.block);
    const hasOwnLeads = first.start > first.block.start && second.start > second.block.start;
    return inTwoLists === true || hasOwnLeads || conditionsOf(a) !== conditionsOf(b);
  }
  const [aroundA, aroundB] = [enclosingSections(first.section), enclosingSections(second.section)];
  const isNamed = (own: typeof aroundA, others: typeof aroundA) =>
    own.some((section) => !others.includes(section) && namesIn(section.title).length > 0);
  return isNamed(aroundA, aroundB) && isNamed(aroundB, aroundA);
}
