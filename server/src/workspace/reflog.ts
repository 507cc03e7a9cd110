/** Tells the commits that were made in a checkout from those that a checkout, a pull or a rebase brought into it. */
import { unique } from "../base/collections";
import { unlessGitFailed } from "./git";
import { gitOf, nextParentsOf } from "./revision";
import type { Workspace } from "./workspace";

/** One move of HEAD. */
export interface Step {
  /** Where it led. */
  readonly commit: string;
  /** What git says that it did, such as `pull: Fast-forward`. */
  readonly action: string;
  /** The commit that it merged, if it made a merge commit. */
  readonly merged?: string;
  /** Tells it from the other steps. */
  readonly key: string;
}

export interface Steps {
  /** The commits that were made here. */
  readonly own: ReadonlySet<string>;
  /** The commits whose files came from elsewhere, newest first. */
  readonly brought: readonly string[];
}

const MAX_STEPS = 500;
const COMMITS = /^(?:commit(?: \((?:initial|amend)\))?|revert):/;
const MERGES = /^commit \(merge\):|^(?:merge|pull)\b[^:]*: Merge made/;
const REPLAYS = /^(?:rebase|pull)\b[^:]* \((?!start)\w+\):/;

/** Newest first, and empty before the first commit. Where git keeps no reflog, the one step is HEAD itself. */
export async function reflogOf(workspace: Workspace, root: string): Promise<Step[]> {
  const log = `log --walk-reflogs -${MAX_STEPS} --no-show-signature --no-color --date=raw --format=%H%x00%gs%x00%P%x00%gd HEAD --`;
  const [output, [head]] = await Promise.all([
    gitOf(workspace)(root, log.split(" ")).catch(unlessGitFailed),
    nextParentsOf(workspace, root),
  ]);
  const steps = (output?.split("\n").filter(Boolean) ?? []).map((key) => {
    const [commit = "", action = "", parents = ""] = key.split("\0");
    return { commit, action, merged: MERGES.test(action) ? parents.split(" ")[1] : undefined, key };
  });
  return head === undefined || steps[0]?.commit === head ? steps : [{ commit: head, action: "", key: head }, ...steps];
}

/** What has happened since the step that `isStart` picks. */
export function stepsSince(reflog: readonly Step[], isStart: (step: Step) => boolean): Steps {
  const start = reflog.findIndex(isStart);
  const own = new Set<string>();
  const brought: string[] = [];
  for (const { commit, action, merged } of reflog.slice(0, start < 0 ? undefined : start).reverse()) {
    if (own.has(commit) || commit === reflog[start]?.commit) continue;
    // Until there is a commit of its own, all that HEAD has came from elsewhere.
    if (COMMITS.test(action) || (own.size > 0 && REPLAYS.test(action)) || own.has(merged ?? "")) own.add(commit);
    else brought.unshift(own.size > 0 ? (merged ?? commit) : commit);
  }
  return { own, brought: unique(brought) };
}
