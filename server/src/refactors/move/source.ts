/** The text that a move is asked for. */
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { obstacleIn } from "../../semantics/scope/reach";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { maskFor } from "../../syntax/hazards/mask";
import type { Availability, Target } from "../refactor";
import { originOf, type Origin } from "./origin";
import { introducersOf, isHeading, type Piece } from "./outline";
import { piecesAt } from "./selection";

export interface Source extends Origin {
  readonly pieces: readonly Piece[];
}

/** Throws `Refused`. */
export function memoryFileOf({ path }: Target, snapshot: Snapshot): MemoryFile {
  const file = snapshot.memoryFileAt(path);
  if (!file) throw new Refused(`${code(snapshot.label(path))} is not a memory file, and no memory file imports it.`);
  return file;
}

/** Throws `Refused`. */
export function sourceAt(target: Target, snapshot: Snapshot): Source {
  const origin = originOf(snapshot, memoryFileOf(target, snapshot));
  const pieces = piecesAt(origin.file.document, target.span);
  if (pieces.length === 0)
    throw new Refused("There is no text here to move. Choose a section, an item or a paragraph.");
  return { ...origin, pieces };
}

/** Hidden outside memory files, in auto memory and where there is no text. Elsewhere, as the refactor decides. */
export function availabilityAt(
  target: Target,
  snapshot: Snapshot,
  decide: (source: Source) => Availability = () => "available",
): Availability {
  const file = snapshot.memoryFileAt(target.path);
  if (!file || file.scope === "auto-memory") return "hidden";
  const disabled = obstacleIn(snapshot, file);
  if (disabled !== undefined) return { disabled };
  const pieces = piecesAt(file.document, target.span);
  return pieces.length === 0 ? "hidden" : decide({ ...originOf(snapshot, file), pieces });
}

/** The title of the text's first heading, or of the nearest one above it, with its secrets hidden. */
export function headingOf({ file, pieces }: Pick<Source, "file" | "pieces">): string {
  const [first, second] = pieces;
  const heading = first && [first, ...(second ? [second] : []), ...introducersOf(first)].find(isHeading);
  return maskFor(file.document).over((heading && file.document.sectionAt(heading.block.start)?.title) ?? "");
}
