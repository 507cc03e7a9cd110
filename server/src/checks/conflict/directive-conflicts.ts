/** Finds the statements that disagree with one of a file's own, through each document's directives by topic. */
import { addTo } from "../../base/collections";
import { derived } from "../../base/memo";
import { clash, shareCase, type Side } from "../../prose/directives/disagreement";
import { readAlike, readingOf, type Reading, type Stated } from "../../prose/directives/reading";
import { isMostlyUnread } from "../../prose/sentence";
import { PeerIndex, type Peer } from "../../semantics/peers";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { enclosingSections } from "../../syntax/sections";
import type { Statement } from "../../syntax/statements";
import type { Conflict } from "./conflict";
import { sideOf } from "./file-scope";
import { meetingOf } from "./meeting";

/** Keeps the work linear, and the findings few, in a file that says one thing in a thousand ways. */
const MAX_DIRECTIVES_A_TOPIC = 16;

/** One for each statement that has any. */
export function directiveConflictsIn(snapshot: Snapshot, file: MemoryFile): Conflict[] {
  const [inBase, inEdited] = [PEERS.inBase(snapshot, file), PEERS.inEdited(snapshot, file)];
  const conflicts = new Map<Statement, Conflict>();
  for (const [topic, own] of directivesByTopic(file.document)) {
    const nearby = [...inEdited(topic), { file, items: own }];
    for (const stated of own) {
      const side = sideOf(snapshot, file, stated);
      // Only a newly typed directive is compared with all the others.
      const known = opponentsInBase.get(side) ?? opponentsAmong(inBase(topic), side, snapshot);
      opponentsInBase.set(side, known);
      const candidates = [...known.filter((candidate) => !snapshot.edited.has(candidate.file.path)), ...nearby];
      const conflict = conflicts.get(stated.statement) ?? firstConflict(stated, file, candidates, snapshot);
      if (conflict) conflicts.set(stated.statement, conflict);
    }
  }
  return [...conflicts.values()];
}

const opponentsInBase = new WeakMap<Side, readonly Peer<Stated>[]>();

const opponentsAmong = (peers: readonly Peer<Stated>[], side: Side, snapshot: Snapshot): Peer<Stated>[] =>
  peers.filter(({ file, items }) =>
    items.some(
      (other) => clash(side.directive, other.directive) && shareCase(side, sideOf(snapshot, file, other), false),
    ),
  );

function firstConflict(
  own: Stated,
  file: MemoryFile,
  candidates: readonly Peer<Stated>[],
  snapshot: Snapshot,
): Conflict | undefined {
  for (const candidate of candidates) {
    for (const other of candidate.items) {
      if (own.statement === other.statement || !clash(own.directive, other.directive)) continue;
      const overlap = meetingOf(snapshot, file, own, candidate.file, other);
      const { statement, directive } = own;
      const matter = directive.choice ? ` on ${directive.choice.kind.name}` : directive.limit ? " on the number" : "";
      if (overlap)
        return {
          span: statement,
          statement,
          matter,
          other: { file: candidate.file, span: other.statement, statement: other.statement },
          overlap,
        };
    }
  }
  return undefined;
}

const directivesByTopic = derived((document: Document): ReadonlyMap<string, readonly Stated[]> => {
  const topics = new Map<string, Stated[]>();
  const statements = isMostlyUnread(document) ? [] : document.statements();
  const readings = statements.map(readingOf);
  const excused = excusedIn(statements, readings);
  statements.forEach((statement, index) => {
    const reading = readings[index] as Reading;
    if (excused(statement)) return;
    const isRepeated = (stated: Stated) => stated.statement !== statement && readAlike(stated.statement, statement);
    for (const directive of reading.directives) {
      const known = topics.get(directive.topic) ?? [];
      // A statement that is repeated has one directive, and gets one finding.
      if (known.length < MAX_DIRECTIVES_A_TOPIC && !known.some(isRepeated))
        addTo(topics, directive.topic, { statement, directive, reading });
    }
  });
  return topics;
});

const PEERS = new PeerIndex(directivesByTopic);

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
