/** A repository's commits up to HEAD. They never change, so each answer is kept, and like queries share a process. */
import { batched } from "../base/batch";
import { groupBy, unique } from "../base/collections";
import { lazy, memoize, memoizeTexts } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import { decode } from "../workspace/encoding";
import { MAX_FILE_BYTES } from "../workspace/workspace";
import { Authorship, withFormerLocations } from "./authorship";
import type { FileChange, Git } from "./git";
import { movesAmong, type Moves } from "./moves";

export interface Commit {
  readonly id: string;
  /** How many commits are newer. */
  readonly age: number;
}

export const isOlder = (a: Commit | undefined, b: Commit): boolean => a !== undefined && a.age > b.age;

export class CommitLog {
  constructor(readonly git: Git) {}

  readonly head = lazy(() => this.git.head());

  readonly filesAtHead = lazy(() => this.git.filesAtHead());

  /** Gives a commit's age by its id. */
  private readonly dating = lazy(async () => {
    const ages = new Map((await this.git.commits()).map((id, age) => [id, age]));
    return memoize((id: string): Commit => ({ id, age: ages.get(id) ?? Infinity }));
  });

  /** By file, the commits that deleted or moved it, newest first. */
  readonly deletions = lazy(async (): Promise<ReadonlyMap<ProjectPath, readonly Commit[]>> => {
    const byPath = groupBy(await this.git.deletionsIn(await this.git.commits()), ({ path }) => path);
    const dated = await this.dating();
    return new Map([...byPath].map(([path, changes]) => [path, changes.map(({ commit }) => dated(commit))]));
  });

  /** When the lines of some memory files were written. */
  readonly authorshipOf = memoizeTexts(
    async (...files) => new Authorship(await this.git.lineChangesTo(withFormerLocations(files)), await this.dating()),
  );

  readonly movesIn = perKey(async (commits: readonly Commit[]): Promise<Moves[]> => {
    const changes = groupBy(await this.git.renamesIn(commits.map(({ id }) => id)), ({ commit }) => commit);
    return Promise.all(commits.map(({ id }) => movesAmong(changes.get(id) ?? [], this.textOf)));
  });

  /** The files that may declare names are among these. Without Markdown, the lists are often far shorter. */
  readonly sourcesChangedSince = this.changeLister(false);
  private readonly changedSince = this.changeLister(true);

  /** By path, the blob that a commit had, for each file that differs at HEAD. A file that was added since maps to undefined. */
  private changeLister(withMarkdown: boolean) {
    return perKey(async (commits: readonly Commit[]) => {
      const ids = commits.map(({ id }) => id);
      const changes = groupBy(await this.git.changesSince(ids, withMarkdown), ({ commit }) => commit);
      return ids.map((id) => new Map(changes.get(id)?.map(({ path, before }) => [path, before])));
    });
  }

  async filesAt(commit: Commit, folder: ProjectPath): Promise<ProjectPath[]> {
    const [today, changed] = await Promise.all([this.filesAtHead(), this.changedSince(commit)]);
    return unique([...today.keys(), ...changed.keys()].filter((file) => file.startsWith(`${folder}/`))).filter(
      (file) => !changed.has(file) || changed.get(file) !== undefined,
    );
  }

  /** Undefined if the commit has no such file, or if it is too large to read. */
  textAt(commit: Commit, file: ProjectPath): Promise<string | undefined> {
    return this.textOf(`${commit.id}:${file}`);
  }

  /**
   * The commit since which a file's text no longer passes a test, which it did at an older commit. It follows renames.
   * Undefined if the change is not committed yet.
   */
  async commitThatEnded(
    file: ProjectPath,
    since: Commit,
    holds: (text: string) => boolean,
  ): Promise<Commit | undefined> {
    const [dated, changes] = await Promise.all([this.dating(), this.changesTo({ file, since })]);
    const later = changes.filter(({ commit }) => isOlder(since, dated(commit)));
    const textsOf = ({ before, after }: FileChange) =>
      Promise.all([before, after].map(async (blob) => blob && this.textOf(blob)));
    for (const [at, [before, after]] of (await Promise.all(later.map(textsOf))).entries()) {
      if (after !== undefined && holds(after)) return undefined;
      if (before === undefined || !holds(before)) continue;
      const commit = dated(later[at]?.commit ?? "");
      const renamed = after === undefined ? (await this.movesIn(commit)).destinations.get(file) : undefined;
      const movedText = renamed && (await this.textAt(commit, renamed));
      return renamed && movedText && holds(movedText) ? this.commitThatEnded(renamed, commit, holds) : commit;
    }
    return undefined;
  }

  /** The changes to a file since a commit. Calls share one log, so the result may include older changes. */
  private readonly changesTo = batched(async (asked: readonly { file: ProjectPath; since: Commit }[]) => {
    const { since } = asked.reduce((a, b) => (isOlder(b.since, a.since) ? b : a));
    const changes = groupBy(
      await this.git.changesTo(unique(asked.map(({ file }) => file)), since.id),
      ({ path }) => path,
    );
    return asked.map(({ file }) => changes.get(file) ?? []);
  });

  /** Takes a blob's id, or a name such as `commit:path`. */
  readonly textOf = perKey(async (names: readonly string[]) => {
    const ids = (await this.git.find(names)).map((blob) =>
      blob && !blob.isFolder && blob.size <= MAX_FILE_BYTES ? blob.id : "",
    );
    const blobs = await this.git.read(unique(ids).filter(Boolean));
    const texts = new Map([...blobs].map(([id, bytes]) => [id, decode(bytes)]));
    return ids.map((id) => texts.get(id)?.intended ?? texts.get(id)?.text);
  });
}

const perKey = <Key, Value>(answerAll: (keys: readonly Key[]) => Promise<readonly Value[]>) =>
  memoize(batched(answerAll));
