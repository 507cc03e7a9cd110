/** What git proves about a project's past. Each answer is undefined until `Evidence` has fetched it. */
import { groupBy } from "../base/collections";
import { Inquiry, mapInTurns } from "../base/inquiry";
import { derived } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import { FileIndex } from "../project/file-index";
import { declares } from "./declarations";
import type { GitLog, Log } from "./git-log";

/** Of a file or a folder that is gone. */
export interface Removal {
  readonly path: ProjectPath;
  readonly commit: string;
  /** Where it is today, if git records that it moved. */
  readonly successor?: ProjectPath;
}

/** What one commit did to a file or a folder. */
interface Departure {
  readonly path: ProjectPath;
  readonly commit: string;
  /** The file itself, or those that the commit took out of the folder. */
  readonly files: readonly ProjectPath[];
  readonly destination: ProjectPath | undefined;
}

/** How many questions of each kind git is asked, since each takes a process. */
const MAX_CALLS = 100;
/** Each search of an old commit reads all of its files. This many, summed over the searches, are a second's work. */
const MAX_SEARCHED_FILES = 20_000;
const MAX_SEARCHES = 24;
const MAX_MOVES = 5;
const TEST_FILE = /(?:^|\/)test_[^/]*$|[._](?:test|spec)\.\w+$/;

export class History {
  /** How many files the project has. */
  size = 0;
  private head = "";
  private readonly searched = new Set<string>();

  constructor(private readonly git: GitLog) {}

  /** Whether there is any history, and if so whether it has been cut off. */
  extent(): "whole" | "shallow" | undefined {
    const log = this.log.ask();
    return log && (log.isShallow ? "shallow" : "whole");
  }

  /** All paths that were ever removed. Some may be back. */
  removedFiles(): FileIndex | undefined {
    const log = this.log.ask();
    return log && indexOf(log);
  }

  /** Of the paths, the one that went last. `index` has today's files. */
  removalOf(paths: readonly ProjectPath[], index: FileIndex, moves = MAX_MOVES): Removal | undefined {
    const departure = this.lastDepartureOf(paths);
    if (!departure) return undefined;
    const { path, commit, destination } = departure;
    // If the destination went later on, a file that has its name today is another one.
    if (destination === undefined || (index.holds(destination) && !this.wasRemovedSince(commit, destination)))
      return { path, commit, successor: destination };
    const next = moves > 0 ? this.removalOf([destination], index, moves - 1) : undefined;
    return { path, commit, successor: next?.successor };
  }

  /** Where a file or a folder that was there at a commit is today, if every step on its way is a plain rename. */
  renamedSince(since: string, path: ProjectPath, index: FileIndex, moves = MAX_MOVES): ProjectPath | undefined {
    const departure = this.lastDepartureOf([path]);
    const destination = departure?.destination;
    if (!departure || destination === undefined || !this.isOlder(since, departure.commit)) return undefined;
    const { commit, files } = departure;
    const isFile = files.includes(path);
    if (isFile ? this.log.ask()?.reused.has(path) : !this.movedWhole(departure, destination, since)) return undefined;
    const arrivals = files.map((file) => destination + file.slice(path.length));
    if (arrivals.some((file) => index.has(file) && !this.wasRemovedSince(commit, file))) return destination;
    const movedOn = moves > 0 && (isFile || !index.holds(destination));
    return movedOn ? this.renamedSince(commit, destination, index, moves - 1) : undefined;
  }

  /** The new name of a folder that was split up, or merged with another, covers other files than the old one did. */
  private movedWhole({ path, commit, files }: Departure, destination: ProjectPath, since: string): boolean {
    const lost =
      this.removedFiles()
        ?.filesUnder(path)
        .filter((file) => this.wasRemovedSince(since, file)) ?? [];
    const renames = [...(this.renames.ask(commit) ?? [])];
    return (
      files.length * 2 > lost.length &&
      renames.every(([from, to]) => from.startsWith(`${path}/`) === to.startsWith(`${destination}/`)) &&
      this.filesAt(`${commit}^`, destination)?.length === 0
    );
  }

  private lastDepartureOf(paths: readonly ProjectPath[]): Departure | undefined {
    const log = this.log.ask();
    if (!log) return undefined;
    const filesOf = (path: ProjectPath) => (log.removals.has(path) ? [path] : indexOf(log).filesUnder(path));
    const removals = paths.flatMap((path) =>
      filesOf(path).map((file) => ({ path, commit: log.removals.get(file) ?? "" })),
    );
    const last = removals.reduce<Removal | undefined>(
      (a, b) => (a && !this.isOlder(a.commit, b.commit) ? a : b),
      undefined,
    );
    if (!last) return undefined;
    const files = filesOf(last.path).filter((file) => log.removals.get(file) === last.commit);
    return { ...last, files, destination: destinationOf(last.path, files, this.renames.ask(last.commit)) };
  }

  private wasRemovedSince(commit: string, file: ProjectPath): boolean {
    const removal = this.log.ask()?.removals.get(file);
    return removal !== undefined && this.isOlder(commit, removal);
  }

  /** The commit that wrote a line. Undefined for one that is not committed. */
  commitOf(file: ProjectPath, line: string): string | undefined {
    return this.log.ask() && this.blames.ask(file)?.get(line.trim());
  }

  isOlder(a: string | undefined, b: string): boolean {
    const log = this.log.ask();
    return log !== undefined && a !== undefined && (agesOf(log).get(a) ?? Infinity) > (agesOf(log).get(b) ?? Infinity);
  }

  /** The file that declared a name at a commit. */
  declarationAt(commit: string, name: string): ProjectPath | undefined {
    return commit === this.log.ask()?.commits[0] ? undefined : this.declarations.ask(commit, name);
  }

  /** The last commit that added the text to the file, or took it out. */
  lastChange(file: ProjectPath, text: string): string | undefined {
    return this.log.ask() && this.changes.ask(file, text);
  }

  filesAt(commit: string, folder: ProjectPath): readonly ProjectPath[] | undefined {
    return this.listings.ask(commit, folder);
  }

  textBefore(commit: string, file: ProjectPath): string | undefined {
    return this.texts.ask(`${commit}^`, file);
  }

  /** Has the next `settle` look whether there has been a commit or a checkout. */
  doubtHead(): void {
    this.headCheck.expire();
    this.headCheck.ask();
  }

  private readonly headCheck = new Inquiry<[], never>(async () => {
    if ((await this.git.head()).trim() === this.head) return [];
    this.searched.clear();
    for (const inquiry of this.inquiries) if (inquiry !== this.headCheck) inquiry.expire();
    return [];
  });

  private readonly log = new Inquiry<[], Log>(async () => {
    const log = await this.git.log();
    this.head = log?.commits[0] ?? "";
    return [log];
  });

  private readonly blames = oneByOne((file: string) => this.git.blame(file));
  private readonly renames = oneByOne((commit: string) => this.git.renamesIn(commit));
  private readonly changes = oneByOne((file: string, text: string) => this.git.lastChange(file, text));
  private readonly listings = oneByOne((commit: string, folder: string) => this.git.filesAt(commit, folder));
  private readonly texts = oneByOne((commit: string, file: string) => this.git.textAt(commit, file));

  /** The commits with the most names in question come first. */
  private readonly declarations = new Inquiry<[commit: string, name: string], ProjectPath>(async (questions) => {
    const limit = Math.min(MAX_SEARCHES, Math.ceil(MAX_SEARCHED_FILES / this.size));
    const chosen = [...groupBy(questions, ([commit]) => commit)]
      .sort(([, a], [, b]) => b.length - a.length)
      .filter(([commit]) => this.searched.has(commit) || (this.searched.size < limit && this.searched.add(commit)));
    const found = new Map(
      await mapInTurns(
        chosen,
        async ([commit, own]) =>
          [
            commit,
            await this.git.grep(
              commit,
              own.map(([, name]) => name),
            ),
          ] as const,
      ),
    );
    // A test's own variables are not what a text means.
    const isOwn = (file: string, name: string) => !TEST_FILE.test(file) || /^test/i.test(name);
    return questions.map(
      ([commit, name]) => found.get(commit)?.find((hit) => isOwn(hit.file, name) && declares(hit, name))?.file,
    );
  });

  readonly inquiries: readonly Pick<Inquiry<[], unknown>, "misses" | "isOpen" | "settle" | "expire">[] = [
    this.headCheck,
    this.log,
    this.blames,
    this.renames,
    this.changes,
    this.listings,
    this.texts,
    this.declarations,
  ];
}

function oneByOne<Question extends string[], Answer>(answer: (...question: Question) => Promise<Answer | undefined>) {
  return new Inquiry<Question, Answer>(
    (questions) => mapInTurns(questions, (question) => answer(...question)),
    MAX_CALLS,
  );
}

const indexOf = derived(
  ({ removals }: Log) =>
    new FileIndex({ files: [...removals.keys()], opaqueFolders: [], ignored: [], truncated: false }),
);

const agesOf = derived(({ commits }: Log) => new Map(commits.map((commit, age) => [commit, age])));

/** A folder has moved if most of its files went to the same places below another. */
function destinationOf(path: ProjectPath, files: readonly ProjectPath[], renames?: ReadonlyMap<string, string>) {
  const destinations = files.flatMap((file) => {
    const [rest, moved] = [file.slice(path.length), renames?.get(file)];
    return moved?.endsWith(rest) ? moved.slice(0, moved.length - rest.length) : [];
  });
  return [...groupBy(destinations, (folder) => folder)].find(([, votes]) => votes.length * 2 > files.length)?.[0];
}

/** As a message names it. */
export const commitName = (commit: string): string => `commit ${commit.slice(0, 7)}`;
