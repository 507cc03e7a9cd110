/** Answers queries about one project. This is the only slow step of a check, and the only one that is not pure. */
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { uniqueBy } from "../base/collections";
import { errorMessage } from "../base/errors";
import type { ProjectPath } from "../base/project-paths";
import { LimitExceeded } from "../base/time-guard";
import { grouped } from "../base/wording";
import type { Project } from "../project/project";
import { NO_CACHE } from "../workspace/answer-cache";
import { GitFailure, unlessGitFailed } from "../workspace/git";
import type { AnswerCache, Workspace } from "../workspace/workspace";
import { CommitLog } from "./commit-log";
import { Facts, type Answer } from "./facts";
import { MAX_COMMITS, type Git } from "./git";
import { GitProcess } from "./git-process";
import { History } from "./history";
import { NameSearch } from "./name-search";
import { query, type Query } from "./query";

/** No check looks this up. It is asked so that the limit is reported like any other. */
const IS_READ_WHOLE = query(["is read whole"], async ({ log: { git } }) => {
  if ((await git.commits()).length < MAX_COMMITS) return true;
  throw new LimitExceeded(`only the last ${grouped(MAX_COMMITS)} commits are read`);
});

export class Evidence {
  private log: CommitLog;

  constructor(
    private readonly openGit: () => Git,
    private readonly cache: AnswerCache = NO_CACHE,
  ) {
    this.log = new CommitLog(openGit());
  }

  /** Sets git to work on what nearly every query needs, so that it runs while the queries are collected. */
  async prepare(listFiles: () => readonly ProjectPath[]): Promise<void> {
    const { log } = this;
    for (const answer of [log.deletions(), log.filesAtHead()]) answer.catch(() => undefined);
    // The deletions wait for the list of commits, and could not start while this thread is busy.
    await log.git.commits().catch(unlessGitFailed);
    await yieldToOthers();
    log.authorshipOf(...listFiles()).catch(() => undefined);
  }

  /** What is `known` is not asked again. */
  async resolve(queries: readonly Query<unknown>[], project: Project, known = Facts.NONE): Promise<Facts> {
    const history = new History(this.log, project);
    const names = new NameSearch(this.log, project, this.cache);
    const answerTo = async (query: Query<unknown>): Promise<Answer<unknown>> => {
      if (known.has(query)) return known.answerTo(query);
      try {
        const value = await query.ask(history, names);
        return value === undefined ? { state: "missing" } : { state: "found", value };
      } catch (error) {
        if (error instanceof LimitExceeded) return { state: "unknown", reason: "limit", detail: error.message };
        if (error instanceof GitFailure) return { state: "unknown", reason: "no-history" };
        // An old version of some file may hold anything, and one query that fails must not silence the others.
        return { state: "unknown", reason: "limit", detail: `a query failed (${errorMessage(error)})` };
      }
    };
    const answers = uniqueBy([...queries, IS_READ_WHOLE], ({ key }) => key).map(
      async (one) => [one.key, await answerTo(one)] as const,
    );
    const facts = new Facts(new Map(await Promise.all(answers)));
    this.cache.save();
    return facts;
  }

  /** Forgets the history if there has been a commit, a checkout or a fetch of older commits. */
  async invalidateIfHeadMoved(): Promise<void> {
    const fresh = new CommitLog(this.openGit());
    const [before, now] = await Promise.all([this.log, fresh].map((one) => one.head().catch(unlessGitFailed)));
    if (!before || !isDeepStrictEqual(before, now)) this.log = fresh;
  }
}

export const evidenceFor = ({ sources }: Workspace, root: string, cache?: AnswerCache): Evidence =>
  new Evidence(() => new GitProcess(sources, root), cache);
