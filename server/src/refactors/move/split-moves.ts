/** The sections of a file that have a better place. */
import { sum } from "../../base/collections";
import { countLines } from "../../base/line-index";
import { startingIn, textAt } from "../../base/span";
import { importTarget } from "../../loading/import-target";
import { RulePaths } from "../../loading/rule-paths";
import { sentTextOf } from "../../loading/sent-text";
import { operationRulesIn } from "../../semantics/directives/operations";
import { namesOccasion, proceduresIn } from "../../semantics/procedures";
import { CONFIDENT, PLAUSIBLE, proposeScope } from "../../semantics/scope/scope-proposal";
import { LIKELY } from "../../semantics/scope/stated-scope";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import { narrowed } from "./globs";
import type { Origin } from "./origin";
import { titleOf } from "./outline";
import { scopeKey } from "./rule-destination";
import { piecesAt } from "./selection";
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

/** In source order, and none within another. For a file that is over its budget, more of them are ticked. */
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
  const excess = sentTextOf(document).lines() - snapshot.config.budgets.fileLines;
  const enough = excess > 0 ? LIKELY : CONFIDENT;

  function movesIn(section: Section): SplitMove[] {
    const move = (globs: readonly string[], isSure: boolean): SplitMove[] => {
      const pieces = piecesAt(document, { start: section.heading.start, end: section.heading.start });
      return [{ id: String(lines.lineAt(section.start) + 1), section, source: { ...origin, pieces }, globs, isSure }];
    };
    const isShort = lines.lineAt(section.end) - lines.lineAt(section.start) < MIN_LINES;
    // An import would load at launch even from a scoped rule.
    if (isShort || startingIn(imports, section).length > 0) return section.children.flatMap(movesIn);

    const proposal = proposeScope(snapshot, file, section);
    const globs = proposal.globs.flatMap((glob) => narrowed(snapshot, origin, glob));
    const isNarrower = globs.length > 0 && scopeKey(RulePaths.of(globs)) !== scopeKey(origin.paths);
    const confidence = isNarrower ? proposal.confidence : 0;
    const isNeededAnywhere = startingIn(operationRulesIn(document), section).length > 0;
    const isOfSeries = section.level > 2 && /^\d/.test(section.title);
    if (confidence >= enough && !isNeededAnywhere && !isOfSeries) return move(globs, true);
    const inner = section.children.flatMap(movesIn);
    if (inner.some(({ isSure }) => isSure)) return inner;
    if (procedures.has(section.start)) return move([], false);
    // A guess about the whole does not hide the procedures within it.
    return confidence >= PLAUSIBLE && inner.every(({ globs }) => globs.length > 0) ? move(globs, false) : inner;
  }
  return withProcedures(topSectionsOf(document).flatMap(movesIn), excess);
}

const linesOf = ({ source, section }: SplitMove): number => countLines(textAt(source.file.document.text, section));

/** Ticks the longest procedures, until the file has lost so many lines. */
function withProcedures(moves: readonly SplitMove[], excess: number): SplitMove[] {
  let missing =
    excess -
    sum(
      moves.filter(({ isSure }) => isSure),
      linesOf,
    );
  const ticked = new Set<SplitMove>();
  const procedures = moves.filter(({ globs, section }) => globs.length === 0 && namesOccasion(section.title));
  for (const move of procedures.sort((a, b) => linesOf(b) - linesOf(a))) {
    if (missing <= 0) break;
    ticked.add(move);
    missing -= linesOf(move);
  }
  return moves.map((move) => (ticked.has(move) ? { ...move, isSure: true } : move));
}

export type Batch = readonly [SplitMove, ...SplitMove[]];

/** The moves of each new file. Sections with the same scope share a rule, for as long as it keeps within the budget. */
export function batchesOf(moves: readonly SplitMove[], budget: number): Batch[] {
  const batches: Batch[] = [];
  const open = new Map<string, { batch: [SplitMove, ...SplitMove[]]; lines: number }>();
  for (const move of moves) {
    const scope = move.globs.length > 0 ? scopeKey(RulePaths.of(move.globs)) : move.id;
    const lines = linesOf(move);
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
