/** What git proves about a project's past. Each answer is undefined until `Evidence` has fetched it. */
import { groupBy } from "../base/collections";
import { Inquiry, mapInTurns } from "../base/inquiry";
import { derived } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import { declares } from "./declarations";
import { FileIndex } from "./file-index";
import type { GitLog, Log } from "./git-log";

/** Of a file or a folder that is gone. */
export interface Removal {
  readonly path: ProjectPath;
  readonly commit: string;
  /** Where it is today, if git records that it moved. */
  readonly successor?: ProjectPath;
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
    const moved = destinationOf(last.path, files, this.renames.ask(last.commit));
    if (moved === undefined || index.holds(moved)) return { ...last, successor: moved };
    return { ...last, successor: moves > 0 ? this.removalOf([moved], index, moves - 1)?.successor : undefined };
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
