/**
 * The one test of whether a name has vanished: the project declared it at some commit, and no source has it today.
 * Names that are asked for together share each pass: over today's code, over the files that have changed since, and over the other sources.
 */
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { batched } from "../base/batch";
import { addTo, groupBy, unique } from "../base/collections";
import { allMatches } from "../base/matches";
import { detach, memoize } from "../base/memo";
import { join } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { parentOf } from "../base/project-paths";
import { LimitExceeded } from "../base/time-guard";
import { code } from "../base/wording";
import { NOT_SOURCE } from "../project/file-names";
import { isInComment, isUsedAt, lineAround, MAX_LINE_LENGTH, MAX_SEARCHED, patternFor } from "../project/name-uses";
import { isOpaque } from "../project/out-of-sight";
import { isIgnored } from "../project/path-excuses";
import type { Project } from "../project/project";
import { leftOutAt } from "../project/sparse-checkout";
import { isStoredAs } from "../workspace/blobs";
import type { AnswerCache } from "../workspace/workspace";
import type { Commit, CommitLog } from "./commit-log";
import { declares, mayDeclare } from "./declarations";
import type { StoredObject } from "./git";

/** A name, and a commit at which a text took it for the project's. */
export interface DatedName {
  readonly name: string;
  readonly commit: Commit;
}

interface Search {
  /** The names that no source has outside its comments. */
  readonly absent: ReadonlySet<string>;
  /** The files that may declare names, and that are as HEAD has them. */
  readonly unchanged: ReadonlySet<ProjectPath>;
  /** Why one of those names may be there all the same. */
  readonly limit?: LimitExceeded;
}

/** Raise this when `declares`, `mayDeclare`, `ownerOf` or `isInComment` changes, since the cache holds their results. */
const SCANNER_VERSION = "3";
/** A keystroke waits for at most this much of a search. */
const CHARACTERS_A_TURN = 200_000;
/** A larger file is generated, and declares nothing that a text would name. */
const MAX_DECLARING_BYTES = 500_000;
const BYTES_A_READ = 8_000_000;

/** A name such as `a-b` hides `a` and `b-c` from a pattern that has all three. They count too, or the order of the files would matter. */
function namesInRunAt(text: string, at: number, names: Iterable<string>): string[] {
  const [run = ""] = text.slice(at, at + MAX_LINE_LENGTH).split(/\s/, 1);
  return [...names].filter((name) => run.includes(name) && run.search(patternFor([name])) >= 0);
}

export class NameSearch {
  constructor(
    private readonly log: CommitLog,
    private readonly project: Project,
    private readonly cache: AnswerCache,
  ) {}

  /** Whether no source has the name outside its comments. */
  async isAbsent(name: string): Promise<boolean> {
    const limits: (LimitExceeded | undefined)[] = [];
    for (const search of [this.searchCode, this.searchOthers]) {
      const { absent, limit } = await search(name);
      if (!absent.has(name)) return false;
      limits.push(limit);
    }
    const limit = limits.find(Boolean);
    if (limit) throw limit;
    return true;
  }

  /** Whether a skill, a command or a subagent has the name. They are programs too, though what they name may be as stale. */
  async isInPrompts(name: string): Promise<boolean> {
    return !(await this.searchPrompts(name)).absent.has(name);
  }

  /** The file that declared a name at the commit, if the name is absent today. */
  async formerSourceOf(dated: DatedName): Promise<ProjectPath | undefined> {
    const key = ["undeclared", SCANNER_VERSION, dated.commit.id, dated.name];
    if (this.cache.get(key) !== undefined) return undefined;
    const search = await this.searchCode(dated.name);
    if (!search.absent.has(dated.name)) return undefined;
    if (search.limit && search.unchanged.size === 0) throw search.limit;
    const { source, isWhole } = await this.declarationOf({ ...dated, search });
    if (source === undefined && isWhole) this.cache.set(key, "");
    // The search has not read a file that git now ignores, or that has gone into a submodule.
    if (source === undefined || isIgnored(this.project, source) || isOpaque(this.project, parentOf(source)))
      return undefined;
    return (await this.isAbsent(dated.name)) ? source : undefined;
  }

  private readonly searchCode = this.searchIn(mayDeclare);
  /** Tests, data and configuration are often the larger part. They matter only for a name that has left the code. */
  private readonly searchOthers = this.searchIn((file) => !mayDeclare(file) && !NOT_SOURCE.test(file));
  private readonly searchPrompts = this.searchIn((file) => /\.claude\/(?:skills|commands|agents)\/.*\.md$/.test(file));

  private searchIn(isSearched: (file: ProjectPath) => boolean): (name: string) => Promise<Search> {
    return memoize(
      batched(async (names: readonly string[]) => {
        const search = await this.searchToday(new Set(names), this.project.index.files.filter(isSearched));
        return names.map(() => search);
      }),
    );
  }

  private async searchToday(absent: Set<string>, sources: readonly ProjectPath[]): Promise<Search> {
    const { workspace, root, index } = this.project;
    const blobs = await this.log.filesAtHead();
    // The files that had the names last time come first, and then most runs need read no others.
    const keyOf = (name: string) => ["last-seen", root, name];
    const lastSeen = new Set([...absent].map((name) => this.cache.get(keyOf(name))));
    const files = unique([...sources.filter((file) => lastSeen.has(blobs.get(file) ?? "")), ...sources]);
    const unchanged = new Set<ProjectPath>();
    const tooMany = {
      absent,
      unchanged: new Set<ProjectPath>(),
      limit: new LimitExceeded("the project has too many sources to search for names"),
    };
    if (index.listing.truncated || files.length > MAX_SEARCHED.files) return tooMany;

    let [pattern, patternSize] = [patternFor(absent), absent.size];
    const strikeOut = (file: ProjectPath, text: string, blob = "") => {
      for (const { 0: match, index: at } of allMatches(pattern, text)) {
        const names = /\W/.test(match) ? namesInRunAt(text, at, absent) : [match];
        for (const name of names.filter((one) => absent.has(one) && isUsedAt(file, text, at))) {
          absent.delete(name);
          this.cache.set(keyOf(name), blob);
        }
      }
      if (absent.size < patternSize * 0.7) [pattern, patternSize] = [patternFor(absent), absent.size];
    };
    // A file's own name counts too.
    strikeOut("", sources.join("\n"));
    let [characters, turnEnd] = [0, CHARACTERS_A_TURN];
    let limit: LimitExceeded | undefined;
    for (const file of files) {
      if (absent.size === 0) break;
      const [read, blob] = [workspace.sources.read(join(root, file)), blobs.get(file)];
      if ("problem" in read) {
        const isUnread =
          read.problem === "missing" ? leftOutAt(this.project, join(root, file)) : read.problem !== "not-a-file";
        if (isUnread && mayDeclare(file))
          limit ??= new LimitExceeded(
            `${code(file)} is too large to search for names, is not checked out, or cannot be read`,
          );
        continue;
      }
      strikeOut(file, read.intended ?? read.text, blob);
      if (blob !== undefined && mayDeclare(file) && isStoredAs(read, blob)) unchanged.add(file);
      if ((characters += read.text.length) > MAX_SEARCHED.characters) return tooMany;
      if (characters < turnEnd) continue;
      turnEnd = characters + CHARACTERS_A_TURN;
      await yieldToOthers();
    }
    return { absent, unchanged, limit };
  }

  /** A name that is absent today can only have been in a file that has changed since. */
  private readonly declarationOf = batched(async (names: readonly (DatedName & { search: Search })[]) => {
    const edited = [...(await this.log.filesAtHead())].filter(
      ([file]) => names.some(({ search }) => !search.unchanged.has(file)) && mayDeclare(file),
    );
    const isDeclaring = memoize(mayDeclare);
    const filesAt = async (commit: Commit) => {
      const changed = [...new Map([...edited, ...(await this.log.sourcesChangedSince(commit))])];
      return [commit, changed.flatMap(([file, blob]) => (blob && isDeclaring(file) ? { file, blob } : []))] as const;
    };
    const files = new Map(await Promise.all(unique(names.map(({ commit }) => commit)).map(filesAt)));
    const blobs = unique([...files.values()].flatMap((some) => some.map(({ blob }) => blob)));
    const found = await this.log.git.find(blobs);
    const small = found.flatMap((blob) => (blob && blob.size <= MAX_DECLARING_BYTES ? blob : []));
    const lines = await this.linesWith(unique(names.map(({ name }) => name)), small);
    return names.map(({ name, commit }) => {
      const declaring = files
        .get(commit)
        ?.filter(({ file, blob }) =>
          lines.get(blob)?.some((hit) => hit.name === name && declares(file, hit.line, name)),
        );
      // A blob that the clone lacks may be fetched later, so until then the answer must not be cached.
      return { source: declaring?.map(({ file }) => file).sort()[0], isWhole: !found.includes(undefined) };
    });
  });

  /** By blob, the lines that have one of the names. */
  private async linesWith(names: readonly string[], blobs: readonly StoredObject[]) {
    let bytes = 0;
    const portions = groupBy(blobs, ({ size }) => Math.floor((bytes += size) / BYTES_A_READ));
    if (bytes > MAX_SEARCHED.characters)
      throw new LimitExceeded("too many sources have changed to search them for names");
    const [pattern, lines] = [patternFor(names), new Map<string, { name: string; line: string }[]>()];
    for (const portion of portions.values()) {
      for (const [id, content] of await this.log.git.read(portion.map((blob) => blob.id))) {
        // The names are ASCII, and this is the quickest way from bytes to text.
        const text = content.toString("latin1");
        for (const { 0: name, index } of allMatches(pattern, text))
          if (!isInComment(text, index)) addTo(lines, id, { name, line: detach(lineAround(text, index)) });
      }
    }
    return lines;
  }
}
