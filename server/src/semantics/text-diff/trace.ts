/** Follows each fragment of the changed files to the place where it stands now. */
import { addTo, compareText, unique } from "../../base/collections";
import { lazy, memoize } from "../../base/memo";
import { textAt } from "../../base/span";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { textOf } from "../../workspace/workspace";
import { align, alignInPlace, wordCountOf, wordRowOf } from "./alignment";
import { reachOf } from "../coverage";
import { isIgnored, isSharedFile, loadsOf, rankOf, skillFolderOf } from "./loads";
import { isTitle } from "./orders";
import { pagesNamedBy } from "./pointers";
import { filesInReachOf, markdownFilesOf, mayHoldAnyOf } from "./markdown-files";
import { isWord, fragmentsOf, type Fragment } from "./fragments";
import { documentAt, readAlike, type SnapshotPair, type ChangedFile } from "./changed-files";

/** A fragment of a file as it is after the change. */
export interface FragmentInFile {
  readonly path: string;
  readonly document: Document;
  readonly fragment: Fragment;
}

export interface Match extends FragmentInFile {
  /** Whether it stood there before as well, so that only a duplicate went. */
  readonly wasThere: boolean;
  /** That of its first word, in the row of the document's words. */
  readonly position: number;
  readonly mayBeQuoted: boolean;
  /** Whether a fragment of that document has words that the change wrote, and that came from no old text. */
  readonly hasNewWords: (fragment: Fragment) => boolean;
}

export interface Trace {
  readonly source: ChangedFile;
  readonly fragments: readonly Fragment[];
  /** A fragment that has none is gone. */
  readonly matches: ReadonlyMap<Fragment, Match>;
}

/** Fewer words than these may be in two texts by chance. */
const MIN_WORDS = { inNewText: 2, inMemory: 3, elsewhere: 5 };

/** `newFragments` are those that the change has written, in the files that were looked at. */
export function traceText(
  sides: SnapshotPair,
  sources: readonly ChangedFile[],
): { traces: Trace[]; newFragments: () => FragmentInFile[] } {
  const { after } = sides;
  const destinationAt = destinationsIn(sides, sources);
  const tracers = sources.map((source) => new Tracer(sides, source, destinationAt));
  for (const tracer of tracers) if (tracer.source.successor?.loadsAlike) tracer.findInPlace();

  const missing = tracers.flatMap((tracer) => tracer.missing().map((old) => textAt(tracer.source.document.text, old)));
  const mayHold = mayHoldAnyOf(missing);
  const paths =
    missing.length > 0 ? markdownFilesOf(after).filter((path) => mayHold(textOf(after.workspace, path) ?? "")) : [];
  const destinations = paths.sort(compareText).flatMap((path) => destinationAt(path) ?? []);
  // An old copy that nothing points to is of no use to Claude, so it does not make up for a deletion.
  const holdersOf = holdersAmong(
    destinations.filter(({ path, isUnchanged }) => !isUnchanged || loadsOf(after, path, false).loads !== "never"),
  );
  for (const tracer of tracers) tracer.findAmong(holdersOf(tracer.missing()));

  const newFragments = () =>
    [...new Set([...filesInReachOf(after), ...paths])].flatMap((path) => destinationAt(path)?.newFragments() ?? []);
  return { traces: tracers, newFragments };
}

/** Gives the files that have the rarest word of any of some fragments, so that not each file is searched for each other. */
function holdersAmong(destinations: readonly Destination[]): (fragments: readonly Fragment[]) => Destination[] {
  const byWord = new Map<string, Destination[]>();
  for (const destination of destinations)
    for (const word of new Set(wordRowOf(destination.document).words)) addTo(byWord, word, destination);
  const holdersOf = ({ words }: Fragment) =>
    words.map((word) => byWord.get(word) ?? []).reduce((fewest, some) => (some.length < fewest.length ? some : fewest));
  return (fragments) => unique(unique(fragments.map(holdersOf)).flat()).sort((a, b) => compareText(a.path, b.path));
}

function destinationsIn({ before, after }: SnapshotPair, sources: readonly ChangedFile[]) {
  const predecessors = new Map(sources.map(({ successor, document }) => [successor?.path, document]));
  const privatePaths = new Set(sources.flatMap(({ path, isShared }) => (isShared ? [] : path)));
  return memoize((path: string): Destination | undefined => {
    const document = documentAt(after, path);
    if (!document) return undefined;
    const former =
      predecessors.get(path) ?? (before.workspace.realPath(path) === path ? documentAt(before, path) : undefined);
    // Git has no old text of a file that it ignores, so the earlier side may show today's.
    const isPastUnknown = former !== undefined && readAlike(former, document) && isIgnored(after, path);
    const mayBeQuoted = privatePaths.has(path) || isSharedFile(after, path);
    return new Destination(path, document, isPastUnknown ? undefined : former, isPastUnknown, mayBeQuoted);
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
    readonly mayBeQuoted: boolean,
  ) {
    this.isUnchanged = former !== undefined && readAlike(former, document);
  }

  /** Where the fragments of its own former text stand, and all the positions that they fill. */
  readonly kept = lazy(() => {
    const taken = new Set<number>();
    return {
      taken,
      found: this.former ? alignInPlace(this.former, this.document, taken) : new Map<Fragment, number>(),
    };
  });

  readonly hasNewWords = (fragment: Fragment): boolean => {
    if (this.isUnchanged || this.isPastUnknown) return false;
    const start = wordRowOf(this.document).startOf.get(fragment) ?? 0;
    return fragment.words.some((_, at) => !this.kept().taken.has(start + at) && !this.received.has(start + at));
  };

  newFragments(): FragmentInFile[] {
    const { path, document } = this;
    const fragments = this.isUnchanged || !this.mayBeQuoted ? [] : fragmentsOf(document);
    return fragments.filter(this.hasNewWords).map((fragment) => ({ path, document, fragment }));
  }
}

class Tracer implements Trace {
  readonly fragments: readonly Fragment[];
  readonly matches = new Map<Fragment, Match>();

  constructor(
    private readonly sides: SnapshotPair,
    readonly source: ChangedFile,
    private readonly destinationAt: (path: string) => Destination | undefined,
  ) {
    this.fragments = fragmentsOf(source.document);
  }

  findInPlace(): void {
    const own = this.own();
    if (own) this.land(own, own.kept().found, false);
  }

  /** A title is looked for only beside its text. */
  missing(): Fragment[] {
    return this.fragments.filter(
      (fragment) =>
        this.isWanted(fragment) &&
        (fragment.block?.kind === "heading" ? !isTitle(fragment) : fragment.kind !== "label"),
    );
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

    const ownRank = own ? rankOf(loads(own)) : Infinity;
    const reached = written.filter(isReached);

    // Each search takes only what those before it have left, so their order is that of the best account.
    // Text that the launch has is not lost, whether it is new there or not.
    for (const destination of written.filter(isAtLaunch)) this.findInNewText(destination);
    for (const destination of others.filter(isAtLaunch)) this.findCopies(destination);
    // A file that now loads in another way keeps its text, unless a surer one has received it.
    for (const destination of reached) if (rankOf(loads(destination)) < ownRank) this.findInNewText(destination);
    this.findInPlace();
    for (const destination of reached) this.findInNewText(destination);
    // A duplicate in its own file is no loss. A move to where Claude never looks is one, which no other copy may hide.
    if (own) this.findCopies(own);
    for (const destination of written) if (!destination.isPastUnknown) this.findInNewText(destination);
    // The weakest accounts are an old copy elsewhere, and an ignored file, which may have had the text all along.
    const standIns = others.filter((destination) => isReached(destination) && this.mayStandIn(destination));
    for (const destination of standIns.sort(bySureness)) this.findCopies(destination);
    for (const destination of written) if (destination.isPastUnknown) this.findInNewText(destination);
  }

  /** Whether a copy in a file can reach Claude where the source did. That in another folder's file or another skill cannot. */
  private mayStandIn({ path }: Destination): boolean {
    const [{ before, after }, { loaded, successor, isShared }] = [this.sides, this.source];
    const { loads } = loadsOf(after, path, isShared);
    if (loaded.loads !== "on-demand" && loaded.loads !== "skill") return true;
    if (successor && pagesNamedBy(after, successor.path).includes(path)) return true;
    if (loaded.loads === "skill") {
      const folder = skillFolderOf(after, path);
      return folder !== undefined && folder === skillFolderOf(before, this.source.path);
    }
    return loads === "on-demand" && filesFor(after, path).some((file) => this.filesBefore().has(file));
  }

  private readonly filesBefore = lazy(() => new Set(filesFor(this.sides.before, this.source.path)));

  private own(): Destination | undefined {
    return this.source.successor && this.destinationAt(this.source.successor.path);
  }

  private readonly isWanted = (fragment: Fragment): boolean => !this.matches.has(fragment);

  private findInNewText(destination: Destination): void {
    if (this.matches.size === this.fragments.length) return;
    const least = destination.isPastUnknown ? MIN_WORDS.elsewhere : MIN_WORDS.inNewText;
    // Unrelated examples share lines of code more often than texts share sentences.
    const isEnough = (run: readonly Fragment[]) =>
      wordsIn(run, "prose") + wordsIn(run, "code") / 2 >= least || wordCountOf(this.wholeCodeIn(run)) >= least;
    const search = { isWanted: this.isWanted, taken: new Set(destination.kept().taken), isEnough, inClauses: true };
    const found = align(this.fragments, destination.document, search);
    for (const [{ words }, at] of found) words.forEach((_, offset) => destination.received.add(at + offset));
    this.land(destination, found, false);
  }

  private findCopies(destination: Destination): void {
    this.land(destination, this.copiesIn(destination), true);
  }

  private copiesIn({ path, document }: Destination): Map<Fragment, number> {
    if (this.matches.size === this.fragments.length) return new Map();
    const least = this.sides.after.inventory().entriesAt.has(path) ? MIN_WORDS.inMemory : MIN_WORDS.elsewhere;
    const isEnough = (run: readonly Fragment[]) => wordsIn(run, "prose") + wordCountOf(this.wholeCodeIn(run)) >= least;
    return align(this.fragments, document, { isWanted: this.isWanted, taken: new Set(), isEnough, inClauses: false });
  }

  /** The lines of those blocks of code that a run holds from their first line to their last. */
  private wholeCodeIn(run: readonly Fragment[]): Fragment[] {
    const [first, last] = [run[0], run.at(-1)].map((fragment) => (fragment && this.indexOf().get(fragment)) ?? 0);
    const cut = [this.fragments[(first ?? 0) - 1]?.block, this.fragments[(last ?? 0) + 1]?.block];
    return run.filter(({ kind, block }) => kind === "code" && !cut.includes(block));
  }

  private readonly indexOf = lazy(() => new Map(this.fragments.map((fragment, index) => [fragment, index])));

  private land(destination: Destination, found: ReadonlyMap<Fragment, number>, wasThere: boolean): void {
    const { path, document, mayBeQuoted, hasNewWords } = destination;
    for (const [old, position] of found) {
      const fragment = wordRowOf(document).fragments[position];
      if (fragment && this.isWanted(old))
        this.matches.set(old, { path, document, fragment, wasThere, position, mayBeQuoted, hasNewWords });
    }
  }
}

const filesFor = (snapshot: Snapshot, path: string) =>
  reachOf(snapshot, snapshot.inventory().entriesAt.get(path) ?? []);

const wordsIn = (run: readonly Fragment[], kind: Fragment["kind"]): number =>
  wordCountOf(run.filter((fragment) => fragment.kind === kind));

/** A line such as `}` says nothing by itself. */
export const saysNothing = ({ words }: Fragment): boolean => !words.some(isWord);
