/** Finds the statements that disagree with one of a file's own, through each document's claims by topic. */
import { addTo } from "../../base/collections";
import { derived, derivedFromAll } from "../../base/memo";
import type { Directive } from "../../semantics/directives/directive";
import { clash, shareCase, type Side } from "../../semantics/directives/disagreement";
import { readAlike, readingOf, type Reading, type Stated } from "../../semantics/directives/reading";
import { peerFinder, positionsByKey, sharedKeys } from "../../semantics/peers";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Overlap } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { enclosingSections } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";
import { fileScopeOf, type FileScope } from "./file-scope";
import { meetingOf } from "./meeting";

export interface Conflict {
  readonly statement: Statement;
  readonly directive: Directive;
  readonly other: { readonly file: MemoryFile; readonly statement: Statement };
  readonly overlap: Overlap;
}

/** Keeps the work linear, and the findings few, in a file that says one thing in a thousand ways. */
const MAX_DIRECTIVES_A_TOPIC = 16;

/** One for each statement that has any, in the order of the text. */
export function conflictsIn(snapshot: Snapshot, file: MemoryFile): Conflict[] {
  const own = directivesByTopic(file.document);
  if (own.size === 0) return [];
  const conflicts = new Map<Statement, Conflict>();
  for (const other of [...peersOf(snapshot, file), file]) {
    for (const [ours, theirs] of sharedKeys(own, directivesByTopic(other.document))) {
      for (const a of ours) {
        for (const b of theirs) {
          if (a.statement === b.statement || conflicts.has(a.statement) || !clash(a.directive, b.directive)) continue;
          const overlap = meetingOf(snapshot, file, a, other, b);
          if (overlap) conflicts.set(a.statement, { ...a, other: { file: other, statement: b.statement }, overlap });
        }
      }
    }
  }
  return [...conflicts.values()].sort((a, b) => a.statement.start - b.statement.start);
}

const directivesByTopic = derived((document: Document): ReadonlyMap<string, readonly Stated[]> => {
  const topics = new Map<string, Stated[]>();
  const statements = document.statements();
  const readings = statements.map(readingOf);
  // In a text in another language, even the lines that look English are not.
  if (readings.filter(({ language }) => !language).length * 2 > readings.length) return topics;
  const excused = excusedIn(statements, readings);
  statements.forEach((statement, index) => {
    const reading = readings[index] as Reading;
    if (excused(statement)) return;
    const isRepeated = (stated: Stated) => stated.statement !== statement && readAlike(stated.statement, statement);
    for (const directive of reading.directives) {
      const known = topics.get(directive.topic) ?? [];
      // A statement that is repeated has one claim, and gets one finding.
      if (known.length < MAX_DIRECTIVES_A_TOPIC && !known.some(isRepeated))
        addTo(topics, directive.topic, { statement, directive, reading });
    }
  });
  return topics;
});

const peersOf = peerFinder((group, project) => {
  const rivalsOf = rivalsAmong(group.map((file) => partiesAt(fileScopeOf(project, file))(file.document)));
  return (file) => rivalsOf(partiesAt(fileScopeOf(project, file))(file.document));
});

/** A document at its place. Both outlast a keystroke in another file. */
interface Party {
  readonly place: FileScope;
  readonly topics: ReadonlyMap<string, readonly Stated[]>;
}

const partiesAt = derived((place: FileScope) =>
  derived((document: Document): Party => ({ place, topics: directivesByTopic(document) })),
);

/** Gives the positions of the parties that have a claim against another's. Only newly typed claims are compared. */
const rivalsAmong = derivedFromAll((parties: readonly Party[]) => {
  const positions = positionsByKey(parties.map(({ topics }) => topics));
  const opposes = (side: Side, { place, topics }: Party) =>
    topics
      .get(side.directive.topic)
      ?.some((stated) => clash(side.directive, stated.directive) && shareCase(side, place.sideOf(stated), false));
  const rivalsOf = derived(
    (side: Side) => positions.get(side.directive.topic)?.filter((at) => opposes(side, parties[at] as Party)) ?? [],
  );
  return ({ place, topics }: Party): number[] =>
    [...topics].flatMap(([topic, directives]) =>
      positions.has(topic) ? directives.flatMap((stated) => rivalsOf(place.sideOf(stated))) : [],
    );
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
