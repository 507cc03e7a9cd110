/** Finds the statements that disagree with one of a file's own, through each document's directives by topic. */
import { addTo, setOf } from "../../base/collections";
import { derived } from "../../base/memo";
import { PROGRAMMING_LANGUAGES } from "../../ecosystems";
import { labelOf } from "../../prose/label";
import { readingOf } from "../../prose/reading";
import { isMostlyUnread } from "../../prose/sentence";
import { subjectsDiffer } from "../../prose/subjects";
import { isSent, PeerIndex, type Peer } from "../../semantics/peers";
import type { MemoryFile } from "../../snapshot/memory-files";
import { overlapOf, type Overlap } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { enclosingSections } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";
import type { Conflict } from "./conflict";
import { directivesOf, type Directive } from "./directives";
import { disagree } from "./disagreement";

interface Stated {
  readonly statement: Statement;
  readonly directive: Directive;
}

/** This keeps the work linear, and the findings few, in a file that says one thing in a thousand ways. */
const MAX_DIRECTIVES_A_TOPIC = 16;
/** A longer statement is a rule for its own case, whatever its clauses say. */
const MAX_LENGTH = 160;

export function directiveConflictsIn(snapshot: Snapshot, file: MemoryFile): Conflict[] {
  const peersOn = PEERS.around(snapshot, file);
  const conflicts: Conflict[] = [];
  for (const [topic, own] of directivesByTopic(file.document)) {
    const others = peersOn(topic);
    // Most topics come up only once.
    if (others.length === 0 && own.length === 1) continue;
    const peers = [...others, { file, items: own }];
    conflicts.push(...own.flatMap((stated) => firstConflictOf(snapshot, file, stated, peers) ?? []));
  }
  return conflicts;
}

function firstConflictOf(
  snapshot: Snapshot,
  file: MemoryFile,
  stated: Stated,
  peers: readonly Peer<Stated>[],
): Conflict | undefined {
  const { statement, directive } = stated;
  for (const { file: other, items } of peers) {
    for (const item of items) {
      const overlap = disagree(directive, item.directive) && meetingOf(snapshot, file, stated, other, item);
      if (!overlap) continue;
      const matter = directive.choice ? ` on ${directive.choice.kind.name}` : directive.limit ? " on the number" : "";
      return {
        span: statement,
        statement,
        matter,
        other: { file: other, span: item.statement, statement: item.statement },
        overlap,
      };
    }
  }
  return undefined;
}

const directivesByTopic = derived((document: Document): ReadonlyMap<string, readonly Stated[]> => {
  const topics = new Map<string, Stated[]>();
  for (const statement of document.statements().filter(({ text }) => text.length <= MAX_LENGTH)) {
    const { text, section, tableHeader } = statement;
    for (const directive of directivesOf(readingOf(statement))) {
      const known = topics.get(directive.topic) ?? [];
      // A row or a lead-in is too incomplete to forbid or demand an action.
      const isWhole =
        directive.choice !== undefined ||
        (!/[:：][*_]*$/.test(text) && (directive.limit !== undefined || !tableHeader));
      const isRepeated = known.some(
        (other) =>
          other.statement.text === text &&
          other.statement.section?.title === section?.title &&
          other.statement !== statement,
      );
      if (isWhole && !isRepeated && known.length < MAX_DIRECTIVES_A_TOPIC)
        addTo(topics, directive.topic, { statement, directive });
    }
  }
  return topics;
});

const PEERS = new PeerIndex(directivesByTopic);

/** An exception holds for its paragraph and the item above it. One that stands in no list holds for its section too. */
const placesWithExceptionsIn = derived(
  (document: Document) =>
    new Set(
      document
        .statements()
        .filter((statement) => readingOf(statement).hasException)
        .flatMap(({ block, leadIns, section }) => [block, leadIns[0]?.block ?? block, block.parent ? block : section]),
    ),
);

/** Whether Claude gets the statement, and nothing around it puts its meaning in doubt. */
const isInForce = (snapshot: Snapshot, file: MemoryFile, statement: Statement): boolean =>
  isSent(snapshot, file, statement) &&
  !isMostlyUnread(file.document) &&
  ![statement.block, statement.section, ...enclosingSections(statement.section)].some((place) =>
    placesWithExceptionsIn(file.document).has(place),
  );

/** Where two directives that disagree are about one and the same case, if they are. */
function meetingOf(
  snapshot: Snapshot,
  fileA: MemoryFile,
  a: Stated,
  fileB: MemoryFile,
  b: Stated,
): Overlap | undefined {
  const [first, second] = [a.statement, b.statement];
  const [subjectsA, subjectsB] = [readingOf(first).subjects, readingOf(second).subjects];
  if (!isInForce(snapshot, fileA, first) || !isInForce(snapshot, fileB, second)) return undefined;
  if (subjectsDiffer(subjectsA, subjectsB) || areNamedApart(first, second, snapshot)) return undefined;
  // In one file, a rule for a case of its own reads as the other's exception.
  if (fileA === fileB) return subjectsA.join() === subjectsB.join() && !areSideBySide(a, b) ? {} : undefined;
  const languages = [...subjectsA, ...subjectsB].flatMap((id) => PROGRAMMING_LANGUAGES.get(id) ?? []);
  return overlapOf(
    snapshot,
    fileA,
    fileB,
    languages.flatMap(({ extensions, hosts = "" }) => [...setOf(`${extensions} ${hosts}`)]),
  );
}

/** Whether the author saw both at once, and set them apart by their conditions, their lists or the sentences before them. Two limits in one list are tiers. */
function areSideBySide({ statement: a, directive }: Stated, { statement: b, directive: other }: Stated): boolean {
  const inTwoLists =
    a.block.parent !== undefined && b.block.parent !== undefined && a.block.parent.parent !== b.block.parent.parent;
  const haveOwnLeads = a.start > a.block.start && b.start > b.block.start;
  return (
    a.section === b.section &&
    (a === b ||
      (directive.limit !== undefined && a.block.parent !== undefined) ||
      inTwoLists ||
      haveOwnLeads ||
      directive.conditions.join() !== other.conditions.join())
  );
}

/** Whether their headings name two different things, as "Apps" and "Packages" do, or one names a folder or a deep topic. */
function areNamedApart(a: Statement, b: Statement, { index }: Snapshot): boolean {
  const [ofA, ofB] = [namesAbove(a, b), namesAbove(b, a)];
  if (ofA.some(({ word }) => ofB.some((other) => other.word.id === word.id))) return false;
  const isPart = ({ word, level }: (typeof ofA)[number]) =>
    level > 2 || index.foldersNamed(word.spelling ?? word.id).length > 0;
  return (ofA.length > 0 && ofB.length > 0) || [...ofA, ...ofB].some(isPart);
}

/** A file's title names the whole project, and a heading above both says nothing of their difference. */
const namesAbove = ({ section }: Statement, other: Statement) =>
  enclosingSections(section)
    .filter((outer) => outer.level > 1 && !enclosingSections(other.section).includes(outer))
    .flatMap(({ title, level }) => labelOf(title).terms.map((word) => ({ word, level })))
    .filter(({ word }) => word.role === "unknown" || word.role === "literal" || word.id === "package");
