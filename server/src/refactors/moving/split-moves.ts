/** The sections of a file that have a better place. */
import { countLines } from "../../base/line-index";
import { contains, textAt } from "../../base/span";
import type { Origin } from "../../edits/relocation/origin";
import { titleOf } from "../../edits/relocation/outline";
import { piecesAt } from "../../edits/relocation/selection";
import { importTarget } from "../../loading/import-target";
import { RulePaths } from "../../loading/rule-paths";
import { operationRulesIn } from "../../prose/advice/operations";
import { proceduresIn } from "../../prose/procedure";
import type { Snapshot } from "../../snapshot";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import { CONFIDENT, PLAUSIBLE, proposeScope } from "../scope-proposal";
import { narrowed } from "./globs";
import { scopeKey } from "./rule-destination";
import type { Source } from "./source";

export interface SplitMove {
  /** The line of its heading, counted from 1. */
  readonly id: string;
  readonly section: Section;
  readonly source: Source;
  /** Empty for a procedure, which goes to a skill. */
  readonly globs: readonly string[];
  /** Whether it is made unless the user says otherwise. */
  readonly isSure: boolean;
}

/** A shorter section costs less where it is than a file of its own does to keep. */
const MIN_LINES = 3;
const MIN_STEPS = 5;

/** Those below the title, or the highest ones if there is none. */
export function topSectionsOf(document: Document): readonly Section[] {
  const tops = document.sections().filter(({ parent }) => !parent);
  const title = titleOf(document)?.block;
  return tops.flatMap((section) => (section.heading === title ? section.children : section));
}

/** In source order, and none within another. */
export function splitMovesOf(snapshot: Snapshot, origin: Origin): SplitMove[] {
  const { file } = origin;
  const { document } = file;
  const lines = document.lines();
  const { workspace } = snapshot;
  const imports = document
    .imports()
    .filter(({ path }) => workspace.kindOf(importTarget(workspace.platform, file.path, path)) === "file");
  const procedures = new Set(
    proceduresIn(document).flatMap(({ whole, steps }) => (steps >= MIN_STEPS ? whole.start : [])),
  );

  function movesIn(section: Section): SplitMove[] {
    const move = (globs: readonly string[], isSure: boolean): SplitMove[] => {
      const pieces = piecesAt(document, { start: section.heading.start, end: section.heading.start });
      return [{ id: String(lines.lineAt(section.start) + 1), section, source: { ...origin, pieces }, globs, isSure }];
    };
    const isShort = lines.lineAt(section.end) - lines.lineAt(section.start) < MIN_LINES;
    // An import would load at launch even from a scoped rule.
    if (isShort || imports.some((found) => contains(section, found))) return section.children.flatMap(movesIn);

    const proposal = proposeScope(snapshot, file, section);
    const globs = proposal.globs.flatMap((glob) => narrowed(snapshot, origin, glob));
    const isNarrower = globs.length > 0 && scopeKey(RulePaths.of(globs)) !== scopeKey(origin.paths);
    const confidence = isNarrower ? proposal.confidence : 0;
    const isNeededAnywhere = operationRulesIn(document).some((rule) => contains(section, rule));
    const isOfSeries = section.level > 2 && /^\d/.test(section.title);
    if (confidence >= CONFIDENT && !isNeededAnywhere && !isOfSeries) return move(globs, true);
    const inner = section.children.flatMap(movesIn);
    if (inner.some(({ isSure }) => isSure)) return inner;
    if (confidence >= PLAUSIBLE) return move(globs, false);
    return procedures.has(section.start) ? move([], false) : inner;
  }
  return topSectionsOf(document).flatMap(movesIn);
}

export type Batch = readonly [SplitMove, ...SplitMove[]];

/** The moves of each new file. Sections with the same scope share a rule, for as long as it keeps within the budget. */
export function batchesOf(moves: readonly SplitMove[], budget: number): Batch[] {
  const batches: Batch[] = [];
  const open = new Map<string, { batch: [SplitMove, ...SplitMove[]]; lines: number }>();
  for (const move of moves) {
    const scope = move.globs.length > 0 ? scopeKey(RulePaths.of(move.globs)) : move.id;
    const lines = countLines(textAt(move.source.file.document.text, move.section));
    const last = open.get(scope);
    if (last && last.lines + lines <= budget) {
      last.batch.push(move);
      last.lines += lines;
    } else {
      const batch: [SplitMove] = [move];
      batches.push(batch);
      open.set(scope, { batch, lines });
    }
  }
  return batches;
}
