/** Follows each piece of the changed files to the place where it stands now. */
import { compareText } from "../../base/collections";
import { lazy, memoize } from "../../base/memo";
import { textAt } from "../../base/span";
import type { Document } from "../../syntax/document";
import { textOf } from "../../workspace/workspace";
import { align, alignInPlace, wordCountOf, wordRowOf } from "./alignment";
import { isIgnored, loadsOf, rankOf } from "./loads";
import { filesInReachOf, markdownFilesOf, mayHoldAnyOf } from "./markdown-files";
import { isWord, piecesOf, type Piece } from "./pieces";
import { documentAt, readAlike, type Sides, type Source } from "./sources";

/** A piece of a file as it is after the change. */
export interface Spot {
  readonly path: string;
  readonly document: Document;
  readonly piece: Piece;
}

export interface Landing extends Spot {
  /** Whether it stood there before as well, so that only a duplicate went. */
  readonly wasThere: boolean;
}

export interface Trace {
  readonly source: Source;
  readonly pieces: readonly Piece[];
  /** A piece that has none is gone. */
  readonly landings: ReadonlyMap<Piece, Landing>;
}

/** Fewer words than these may be in two texts by chance. */
const MIN_WORDS = { inNewText: 2, inMemory: 3, elsewhere: 5 };

/** `newPieces` are those that the change has written, in the files that were looked at. */
export function traceText(sides: Sides, sources: readonly Source[]): { traces: Trace[]; newPieces: () => Spot[] } {
  const { after } = sides;
  const destinationAt = destinationsIn(sides, sources);
  const tracers = sources.map((source) => new Tracer(sides, source, destinationAt));
  for (const tracer of tracers) if (tracer.source.successor?.loadsAlike) tracer.findInPlace();

  const missing = tracers.flatMap((tracer) => tracer.missingTexts());
  const mayHold = mayHoldAnyOf(missing);
  const paths =
    missing.length > 0 ? markdownFilesOf(after).filter((path) => mayHold(textOf(after.workspace, path) ?? "")) : [];
  const destinations = paths.sort(compareText).flatMap((path) => destinationAt(path) ?? []);
  for (const tracer of tracers) tracer.findAmong(destinations);

  const newPieces = () =>
    [...new Set([...filesInReachOf(after), ...paths])].flatMap((path) => destinationAt(path)?.newPieces() ?? []);
  return { traces: tracers, newPieces };
}

function destinationsIn({ before, after }: Sides, sources: readonly Source[]) {
  const predecessors = new Map(sources.map(({ successor, document }) => [successor?.path, document]));
  return memoize((path: string): Destination | undefined => {
    const document = documentAt(after, path);
    if (!document) return undefined;
    const former =
      predecessors.get(path) ?? (before.workspace.realPath(path) === path ? documentAt(before, path) : undefined);
    // Git has no old text of a file that it ignores, so the earlier side may show today's.
    const isPastUnknown = former !== undefined && readAlike(former, document) && isIgnored(after, path);
    return new Destination(path, document, isPastUnknown ? undefined : former, isPastUnknown);
  });
}

/** A file after the change, and which of its words are new. */
class Destination {
  readonly isUnchanged: boolean;
  /** The positions of the new words to which old text has been traced. */
  readonly received = new Set<number>();

  constructor(
    readonly path: string,
    readonly document: Document,
    private readonly former: Document | undefined,
    readonly isPastUnknown: boolean,
  ) {
    this.isUnchanged = former !== undefined && readAlike(former, document);
  }

  /** Where the pieces of its own former text stand, and all the positions that they fill. */
  readonly kept = lazy(() => {
    const taken = new Set<number>();
    return { taken, found: this.former ? alignInPlace(this.former, this.document, taken) : new Map<Piece, number>() };
  });

  newPieces(): Spot[] {
    const { path, document } = this;
    if (this.isUnchanged || this.isPastUnknown) return [];
    const isNew = (at: number) => !this.kept().taken.has(at) && !this.received.has(at);
    return [...wordRowOf(document).startOf].flatMap(([piece, start]) =>
      piece.words.some((_, offset) => isNew(start + offset)) ? { path, document, piece } : [],
    );
  }
}

class Tracer implements Trace {
  readonly pieces: readonly Piece[];
  readonly landings = new Map<Piece, Landing>();

  constructor(
    private readonly sides: Sides,
    readonly source: Source,
    private readonly destinationAt: (path: string) => Destination | undefined,
  ) {
    this.pieces = piecesOf(source.document);
  }

  findInPlace(): void {
    const own = this.own();
    if (own) this.land(own, own.kept().found, false);
  }

  missingTexts(): string[] {
    const missing = this.pieces.filter((piece) => piece.kind !== "label" && this.isWanted(piece));
    return missing.map((piece) => textAt(this.source.document.text, piece));
  }

  /** Text that is in several files counts where Claude is surest to get it, and else where the change has put it. */
  findAmong(destinations: readonly Destination[]): void {
    const { after } = this.sides;
    const loads = ({ path }: Destination) => loadsOf(after, path, this.source.isShared);
    const own = this.own();
    const others = destinations.filter((destination) => destination !== own);
    const bySureness = (a: Destination, b: Destination) => rankOf(loads(a)) - rankOf(loads(b));
    const isReached = (destination: Destination) => loads(destination).loads !== "never";
    const written = others.filter(({ isUnchanged }) => !isUnchanged).sort(bySureness);
    const isAtLaunch = (destination: Destination) =>
      after.inventory().entriesAt.has(destination.path) && loads(destination).loads === "launch";

    for (const destination of written.filter(isAtLaunch)) this.findInNewText(destination);
    for (const destination of others.filter(isAtLaunch)) this.findCopies(destination);
    const ownRank = own ? rankOf(loads(own)) : Infinity;
    const reached = written.filter(isReached);
    for (const destination of reached) if (rankOf(loads(destination)) < ownRank) this.findInNewText(destination);
    this.findInPlace();
    for (const destination of reached) this.findInNewText(destination);
    if (own) this.findCopies(own);
    for (const destination of written) if (!destination.isPastUnknown) this.findInNewText(destination);
    // An old copy that nothing points to is of no use to Claude, so it does not make up for a deletion.
    const inReach = this.landings.size < this.pieces.length ? others.filter(isReached) : [];
    for (const destination of inReach.sort(bySureness)) this.findCopies(destination);
    for (const destination of written) if (destination.isPastUnknown) this.findInNewText(destination);
  }

  private own(): Destination | undefined {
    return this.source.successor && this.destinationAt(this.source.successor.path);
  }

  private readonly isWanted = (piece: Piece): boolean => !this.landings.has(piece);

  private findInNewText(destination: Destination): void {
    if (this.landings.size === this.pieces.length) return;
    const least = destination.isPastUnknown ? MIN_WORDS.elsewhere : MIN_WORDS.inNewText;
    // Unrelated examples share lines of code more often than texts share sentences.
    const isEnough = (run: readonly Piece[]) =>
      wordsIn(run, "prose") + wordsIn(run, "code") / 2 >= least || wordCountOf(this.wholeCodeIn(run)) >= least;
    const search = { isWanted: this.isWanted, taken: new Set(destination.kept().taken), isEnough, inClauses: true };
    const found = align(this.pieces, destination.document, search);
    for (const [{ words }, at] of found) words.forEach((_, offset) => destination.received.add(at + offset));
    this.land(destination, found, false);
  }

  private findCopies(destination: Destination): void {
    this.land(destination, this.copiesIn(destination), true);
  }

  private copiesIn({ path, document }: Destination): Map<Piece, number> {
    if (this.landings.size === this.pieces.length) return new Map();
    const least = this.sides.after.inventory().entriesAt.has(path) ? MIN_WORDS.inMemory : MIN_WORDS.elsewhere;
    const isEnough = (run: readonly Piece[]) => wordsIn(run, "prose") + wordCountOf(this.wholeCodeIn(run)) >= least;
    return align(this.pieces, document, { isWanted: this.isWanted, taken: new Set(), isEnough, inClauses: false });
  }

  /** The lines of those blocks of code that a run holds from their first line to their last. */
  private wholeCodeIn(run: readonly Piece[]): Piece[] {
    const [first, last] = [run[0], run.at(-1)].map((piece) => (piece && this.indexOf().get(piece)) ?? 0);
    const cut = [this.pieces[(first ?? 0) - 1]?.block, this.pieces[(last ?? 0) + 1]?.block];
    return run.filter(({ kind, block }) => kind === "code" && !cut.includes(block));
  }

  private readonly indexOf = lazy(() => new Map(this.pieces.map((piece, index) => [piece, index])));

  private land({ path, document }: Destination, found: ReadonlyMap<Piece, number>, wasThere: boolean): void {
    for (const [old, at] of found) {
      const piece = wordRowOf(document).pieces[at];
      if (piece && this.isWanted(old)) this.landings.set(old, { path, document, piece, wasThere });
    }
  }
}

const wordsIn = (run: readonly Piece[], kind: Piece["kind"]): number =>
  wordCountOf(run.filter((piece) => piece.kind === kind));

/** A line such as `}` says nothing by itself. */
export const saysNothing = ({ words }: Piece): boolean => !words.some(isWord);
