/** Searches a project's saved files for breaches of rules on code. Each file is read once, for all the rules. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { breachesOfEach, covers, type Breach, type CodeRule } from "../../../hooks/code/code-rule";
import { groupBy } from "../base/collections";
import { derived, detach } from "../base/memo";
import { join } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { code } from "../base/wording";
import type { Sources } from "../workspace/workspace";
import { MAX_SEARCHED } from "./name-uses";
import type { Project } from "./project";
import { leftOutAt } from "./sparse-checkout";

type FileBreach = Breach & { readonly file: ProjectPath };

export interface CodeSearch {
  readonly breaches: readonly FileBreach[];
  /** How many files the rule covers. */
  readonly files: number;
  /** Why there may be more breaches than these, as a clause. */
  readonly limit?: string;
}

/** What a search has found for one rule, for the next one to use where a file has not changed. */
interface Memory {
  /** The files that were searched. */
  readonly files: ReadonlyMap<ProjectPath, { readonly version?: string; readonly length: number }>;
  readonly breaches: ReadonlyMap<ProjectPath, readonly FileBreach[]>;
}

/** A keystroke waits for at most this much of a search. */
const CHARACTERS_A_TURN = 200_000;
/** Looking at a file takes about as long as searching this many characters. */
const CHARACTERS_A_FILE = 500;
/** Each rewording of a rule may leave one more behind. */
const MAX_REMEMBERED_RULES = 64;
const TOO_MANY = "the project has too many sources to search them all";

/** By root and rule, the most recent last. The sources outlast any one state of a project. */
const memoriesOf = derived<Sources, Map<string, Memory>>(() => new Map());

/** The results are in the order of the rules, whose globs start from the project's root. */
export function searchCode(project: Project, rules: readonly CodeRule[]): CodeSearch[] {
  const search = turnsOfSearch(project, rules);
  for (;;) {
    const turn = search.next();
    if (turn.done) return turn.value;
  }
}

/**
 * The same for an editor, with a pause after each turn. If that gives false, the search is dropped.
 * Only what has changed since the last such search is read.
 */
export async function searchCodeInTurns(
  project: Project,
  rules: readonly CodeRule[],
  pause = (): Promise<boolean> => nextTurn(true),
): Promise<CodeSearch[] | undefined> {
  const search = turnsOfSearch(project, rules, memoriesOf(project.workspace.sources));
  for (;;) {
    const turn = search.next();
    if (turn.done) return turn.value;
    if (!(await pause())) return undefined;
  }
}

function* turnsOfSearch(
  project: Project,
  rules: readonly CodeRule[],
  memories?: Map<string, Memory>,
): Generator<void, CodeSearch[]> {
  const { workspace, root, index } = project;
  const searches = rules.map((rule) => ({
    rule,
    last: memories?.get(keyOf(root, rule)),
    breaches: [] as FileBreach[],
    files: 0,
    limit: index.listing.truncated ? TOO_MANY : undefined,
  }));
  const searched = new Map<ProjectPath, { version?: string; length: number }>();
  let [characters, inTurn] = [0, 0];
  for (const file of rules.length > 0 ? index.files : []) {
    if ((inTurn += CHARACTERS_A_FILE) > CHARACTERS_A_TURN) {
      inTurn = 0;
      yield;
    }
    const covering = searches.filter(({ rule }) => covers(rule, file));
    if (covering.length === 0) continue;
    for (const search of covering) search.files++;
    if (searched.size >= MAX_SEARCHED.files || characters > MAX_SEARCHED.characters) {
      for (const search of covering) search.limit = TOO_MANY;
      continue;
    }

    const path = join(root, file);
    const version = memories && workspace.sources.versionOf?.(path);
    const unknown = covering.filter(({ last }) => version === undefined || version !== last?.files.get(file)?.version);
    const read = unknown.length > 0 ? workspace.sources.read(path) : undefined;
    if (read && "problem" in read) {
      if (read.problem === "missing" ? leftOutAt(project, path) : read.problem !== "not-a-file")
        for (const search of covering)
          search.limit ??= `${code(file)} is too large to search, is not checked out, or cannot be read`;
      continue;
    }
    const text = read?.intended ?? read?.text ?? "";
    const length = read ? text.length : (covering[0]?.last?.files.get(file)?.length ?? 0);
    searched.set(file, { version, length });
    characters += length;
    inTurn += text.length;
    const found = breachesOfEach(
      unknown.map(({ rule }) => rule),
      file,
      text,
    );
    for (const search of covering)
      for (const { line, text } of found[unknown.indexOf(search)] ?? search.last?.breaches.get(file) ?? [])
        search.breaches.push({ file, line, text: detach(text) });
  }
  for (const { rule, breaches } of searches) {
    memories?.delete(keyOf(root, rule));
    memories?.set(keyOf(root, rule), { files: searched, breaches: groupBy(breaches, ({ file }) => file) });
  }
  for (const key of [...(memories?.keys() ?? [])].slice(0, -Math.max(MAX_REMEMBERED_RULES, rules.length)))
    memories?.delete(key);
  return searches.map(({ breaches, files, limit }) => ({ breaches, files, limit }));
}

const keyOf = (root: string, { code, imports, paths, except }: CodeRule): string =>
  JSON.stringify([root, code, imports, paths, except]);
