/** Searches a project's saved files for breaches of rules on code. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { breachesOfEach, covers, type Breach, type CodeRule } from "../../../hooks/code/code-rule";
import { detach } from "../base/memo";
import { join } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { code } from "../base/wording";
import { MAX_SEARCHED } from "./name-uses";
import type { Project } from "./project";
import { leftOutAt } from "./sparse-checkout";

export interface CodeSearch {
  readonly breaches: readonly (Breach & { readonly file: ProjectPath })[];
  /** How many files the rule covers. */
  readonly files: number;
  /** Why there may be more breaches than these, as a clause. */
  readonly limit?: string;
}

/** A keystroke waits for at most this much of a search. */
const CHARACTERS_A_TURN = 200_000;
/** Looking at a file takes about as long as searching this many characters. */
const CHARACTERS_A_FILE = 200;
const TOO_MANY = "the project has too many sources to search them all";

/** The results are in the order of the rules, whose globs start from the project's root. */
export function searchCode(project: Project, rules: readonly CodeRule[]): CodeSearch[] {
  const search = turnsOfSearch(project, rules);
  for (;;) {
    const turn = search.next();
    if (turn.done) return turn.value;
  }
}

/** The same, with a pause after each turn. If that gives false, the search is dropped. */
export async function searchCodeInTurns(
  project: Project,
  rules: readonly CodeRule[],
  pause = (): Promise<boolean> => nextTurn(true),
): Promise<CodeSearch[] | undefined> {
  const search = turnsOfSearch(project, rules);
  for (;;) {
    const turn = search.next();
    if (turn.done) return turn.value;
    if (!(await pause())) return undefined;
  }
}

function* turnsOfSearch(project: Project, rules: readonly CodeRule[]): Generator<void, CodeSearch[]> {
  const { workspace, root, index } = project;
  const searches = rules.map((rule) => ({
    rule,
    breaches: [] as CodeSearch["breaches"][number][],
    files: 0,
    limit: index.listing.truncated ? TOO_MANY : undefined,
  }));
  let [files, characters, inTurn] = [0, 0, 0];
  for (const file of index.files) {
    if ((inTurn += CHARACTERS_A_FILE) > CHARACTERS_A_TURN) {
      inTurn = 0;
      yield;
    }
    const covering = searches.filter(({ rule }) => covers(rule, file));
    if (covering.length === 0) continue;
    for (const search of covering) search.files++;
    if (++files > MAX_SEARCHED.files || characters > MAX_SEARCHED.characters) {
      for (const search of covering) search.limit = TOO_MANY;
      continue;
    }
    const read = workspace.sources.read(join(root, file));
    if ("problem" in read) {
      const isUnread =
        read.problem === "missing" ? leftOutAt(project, join(root, file)) : read.problem !== "not-a-file";
      if (isUnread)
        for (const search of covering)
          search.limit ??= `${code(file)} is too large to search, is not checked out, or cannot be read`;
      continue;
    }
    characters += read.text.length;
    inTurn += read.text.length;
    const found = breachesOfEach(
      covering.map(({ rule }) => rule),
      file,
      read.intended ?? read.text,
    );
    covering.forEach(({ breaches }, position) => {
      for (const { line, text } of found[position] ?? []) breaches.push({ file, line, text: detach(text) });
    });
  }
  return searches.map(({ rule, ...search }) => search);
}
