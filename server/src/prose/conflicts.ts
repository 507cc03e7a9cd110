/** Finds the statements that disagree with one of a file's own, through each document's claims by topic. */
import { addTo } from "../base/collections";
import { derived, derivedFromAll } from "../base/memo";
import type { MemoryFile } from "../reach/memory-files";
import type { Overlap } from "../reach/overlap";
import type { Snapshot } from "../snapshot";
import type { Document } from "../syntax/document";
import { enclosingSections } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import type { Claim } from "./claim";
import { clash, shareCase, type Side } from "./disagreement";
import { meetingOf } from "./meeting";
import { placeOf, type Place } from "./place";
import { readAlike, readingOf, type Reading, type Stated } from "./reading";
import { peerFinder, positionsByKey, sharedKeys } from "./statement-index";

export interface Conflict {
  readonly statement: Statement;
  readonly claim: Claim;
  readonly other: { readonly file: MemoryFile; readonly statement: Statement };
  readonly overlap: Overlap;
}

/** Keeps the work linear, and the findings few, in a file that says one thing in a thousand ways. */
const MAX_CLAIMS_A_TOPIC = 16;

/** One for each statement that has any, in the order of the text. */
export function conflictsIn(snapshot: Snapshot, file: MemoryFile): Conflict[] {
  const own = claimsByTopic(file.document);
  if (own.size === 0) return [];
  const conflicts = new Map<Statement, Conflict>();
  for (const other of [...peersOf(snapshot, file), file]) {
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
    const isRepeated = (stated: Stated) => stated.statement !== statement && readAlike(stated.statement, statement);
    for (const claim of reading.claims) {
      const known = topics.get(claim.topic) ?? [];
      // A statement that is repeated has one claim, and gets one finding.
      if (known.length < MAX_CLAIMS_A_TOPIC && !known.some(isRepeated))
        addTo(topics, claim.topic, { statement, claim, reading });
    }
  });
  return topics;
});

const peersOf = peerFinder((group, project) => {
  const rivalsOf = rivalsAmong(group.map((file) => partiesAt(placeOf(project, file))(file.document)));
  return (file) => rivalsOf(partiesAt(placeOf(project, file))(file.document));
});

/** A document at its place. Both outlast a keystroke in another file. */
interface Party {
  readonly place: Place;
  readonly topics: ReadonlyMap<string, readonly Stated[]>;
}

const partiesAt = derived((place: Place) =>
  derived((document: Document): Party => ({ place, topics: claimsByTopic(document) })),
);

/** Gives the positions of the parties that have a claim against another's. Only newly typed claims are compared. */
const rivalsAmong = derivedFromAll((parties: readonly Party[]) => {
  const positions = positionsByKey(parties.map(({ topics }) => topics));
  const opposes = (side: Side, { place, topics }: Party) =>
    topics
      .get(side.claim.topic)
      ?.some((stated) => clash(side.claim, stated.claim) && shareCase(side, place.sideOf(stated), false));
  const rivalsOf = derived(
    (side: Side) => positions.get(side.claim.topic)?.filter((at) => opposes(side, parties[at] as Party)) ?? [],
  );
  return ({ place, topics }: Party): number[] =>
    [...topics].flatMap(([topic, claims]) =>
      positions.has(topic) ? claims.flatMap((stated) => rivalsOf(place.sideOf(stated))) : [],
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
