import { node } from "../../ecosystems/node";
import { dependenciesOf } from "../../project/manifests";
import { lockedManagersOf } from "../../project/package-managers";
import { resolvePath } from "../../project/resolve-path";
import { PeerIndex } from "../../semantics/peers";
import type { MemoryFile } from "../../snapshot/memory-files";
import { overlapOf } from "../../snapshot/overlap";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Conflict } from "./conflict";
import { disagree, factsByKey, MATTERS, type Fact } from "./facts";

const PEERS = new PeerIndex(factsByKey);

export function factConflictsIn(snapshot: Snapshot, file: MemoryFile): Conflict[] {
  const [inBase, inEdited] = [PEERS.inBase(snapshot, file), PEERS.inEdited(snapshot, file)];
  return [...factsByKey(file.document)].flatMap(([key, own]) => {
    const candidates = [
      { file, items: own },
      ...inBase(key).filter((peer) => !snapshot.edited.has(peer.file.path)),
      ...inEdited(key),
    ];
    return own.flatMap((fact): Conflict[] => {
      for (const { file: other, items } of candidates) {
        const opposite = items.find(
          (item) => disagree(fact, item) && areAboutOneThing(snapshot, file, fact, other, item),
        );
        const overlap = opposite && overlapOf(snapshot, file, other);
        if (overlap)
          return [{ span: fact, matter: MATTERS[fact.kind], other: { file: other, span: opposite }, overlap }];
      }
      return [];
    });
  });
}

function areAboutOneThing(snapshot: Snapshot, file: MemoryFile, a: Fact, other: MemoryFile, b: Fact): boolean {
  const { project } = snapshot;
  // A folder may have its own tools, and in one section the author has set the two side by side.
  if (
    file.folder !== other.folder ||
    (file === other && file.document.sectionAt(a.start) === file.document.sectionAt(b.start))
  )
    return false;
  // Where the repository shows which side is right, the other is a `stale-fact` or a `stale-path`.
  if (a.kind === "manager" && lockedManagersOf(snapshot.index, node).length > 0) return false;
  if (a.kind === "version" && dependenciesOf(project).has(a.key)) return false;
  if (
    a.kind === "path" &&
    [a, b].some(({ value }) => resolvePath(snapshot.index, snapshot.inProject(file.path) ?? "", { path: value }))
  )
    return false;
  if (a.kind === "name" && !isOneTable(rowsAround(file, a), rowsAround(other, b))) return false;
  return a.isMeant() && b.isMeant();
}

const rowsAround = ({ document }: MemoryFile, { block }: Fact): Fact[] =>
  [...factsByKey(document).values()].flat().filter((fact) => fact.block === block && fact.kind === "name");

/** Whether two tables are copies that have drifted: of the labels that both have, most have the same value. */
function isOneTable(a: readonly Fact[], b: readonly Fact[]): boolean {
  const shared = a.filter(({ key }) => b.some((other) => other.key === key));
  const alike = shared.filter(({ key, value }) => b.some((other) => other.key === key && other.value === value));
  return alike.length >= 2 && alike.length * 2 > shared.length;
}
