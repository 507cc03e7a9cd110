/** Asking for a rule's globs, and judging the answer. */
import { groupBy, unique } from "../../base/collections";
import { LimitExceeded } from "../../base/time-guard";
import { code, counted, listed } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { sampleOf } from "../../loading/glob-parts";
import { RulePaths, type Glob } from "../../loading/rule-paths";
import { filesMatching } from "../../project/glob-search";
import { mayMatchUnlisted } from "../../project/unlisted-matches";
import type { Answers, Option, Question } from "../../protocol";
import { escapeGlob, folderGlob } from "../../semantics/globs/literal-glob";
import { findMisreadGlobs } from "../../semantics/globs/misread-globs";
import type { ScopeProposal } from "../../semantics/scope/scope-proposal";
import type { Snapshot } from "../../snapshot/snapshot";
import { listAnswer } from "../refactor";
import type { Draft } from "./draft";
import type { Origin } from "./origin";

const MAX_TOP_FOLDERS = 6;

export type Reach = Pick<Origin, "folder" | "paths" | "audience">;

export function globsQuestion(snapshot: Snapshot, origin: Reach, proposal: ScopeProposal): Question {
  const option = (glob: string, picked: boolean): Option => {
    const files = matchesOf(snapshot, origin.folder, RulePaths.of([glob]));
    const detail = glob === proposed[0] ? evidenceOf(proposal) : undefined;
    return { value: glob, label: glob, description: files && counted(files.length, "file"), detail, picked };
  };
  const fitting = (globs: readonly string[]) => unique(globs.flatMap((glob) => narrowed(snapshot, origin, glob)));
  const proposed = fitting(proposal.globs);
  const others = fitting([
    ...proposal.alternatives,
    ...(proposed.length > 0 ? [] : largestFolders(snapshot, origin.folder)),
  ]);
  return {
    key: "paths",
    kind: "many",
    prompt: "For which files should the text load?",
    options: unique([...proposed, ...others]).map((glob) => option(glob, proposed.includes(glob))),
    allowsOther: true,
  };
}

export const evidenceOf = ({ evidence }: Pick<ScopeProposal, "evidence">): string =>
  `Evidence: ${evidence.join("; ")}.`;

/** Throws `Refused` unless the globs are a condition, and one no wider than the origin's. */
export function chosenGlobs(draft: Draft, origin: Reach, answers: Answers): string[] {
  const typed = RulePaths.of(listAnswer(answers, "paths")).globs.filter(({ text }) => text !== "");
  const globs = unique(respelled(draft, origin.folder, typed).map((glob) => fromFolder(draft, origin, glob)));
  if (globs.length === 0) {
    throw new Refused("No glob was given, and nothing shows which files need the text. Say which files it is for.");
  }
  const paths = RulePaths.of(globs);
  const shown = listed(globs.map((glob) => code(glob)));
  if (paths.isUnconditional) throw new Refused(`With ${shown} the rule would load always. Choose a narrower glob.`);
  if (globs.every((glob) => glob.startsWith("!"))) throw new Refused(`With only ${shown} the rule would never load.`);
  const stray = origin.paths && strayFile(draft.before, origin.folder, paths, origin.paths);
  if (stray) throw new Refused(`The text would reach further than it does now: it would load for ${code(stray)} too.`);
  if (origin.audience !== "user") warnOfDeadGlobs(draft, origin.folder, globs);
  warnOfDroppedGlobs(draft, origin, paths);
  return globs;
}

/** To narrow a glob of the origin's is what the user asks for. To lose all of one is easily overlooked. */
function warnOfDroppedGlobs(draft: Draft, { folder, paths }: Reach, chosen: RulePaths): void {
  for (const { text } of paths?.globs ?? []) {
    const files = matchesOf(draft.before, folder, RulePaths.of([text]))?.filter((file) => paths?.matches(file)) ?? [];
    if (files.length > 0 && !files.some((file) => chosen.matches(file)))
      draft.warn(`The moved text will no longer load for ${code(text)} (${counted(files.length, "file")}).`);
  }
}

function warnOfDeadGlobs(draft: Draft, folder: string, globs: readonly string[]): void {
  const matchNothing = (some: readonly string[]) => matchesNoFile(draft.before, folder, some);
  const isAllDead = matchNothing(globs);
  const dead = isAllDead ? globs : globs.filter((glob) => !glob.startsWith("!") && matchNothing([glob]));
  if (dead.length === 0) return;
  const outcome = isAllDead ? ", so the text would never load" : "";
  draft.warn(
    `No file matches ${listed(dead.map((glob) => code(glob)))} yet${outcome}. Its globs start from ${draft.name(folder)}.`,
  );
}

/** False if the globs may match files that git does not list, such as ignored ones. */
export function matchesNoFile(snapshot: Snapshot, folder: string, globs: readonly string[]): boolean {
  const paths = RulePaths.of(globs);
  const patterns = paths.globs.flatMap((glob) => glob.patterns).filter((pattern) => !pattern.startsWith("!"));
  return (
    matchesOf(snapshot, folder, paths)?.length === 0 &&
    !patterns.some((pattern) => mayMatchUnlisted(snapshot.project, folder, pattern))
  );
}

/** A glob that Claude Code would misread is written as it was meant, or else refused. */
function respelled(draft: Draft, folder: string, globs: readonly Glob[]): string[] {
  const misread = new Map(
    findMisreadGlobs(draft.before.project, folder, globs).map(({ glob, rewrite }) => [glob, rewrite]),
  );
  return globs.map((glob) => {
    const text = misread.has(glob) ? misread.get(glob) : glob.text;
    if (text === undefined || /[\r\n]/.test(text)) {
      throw new Refused(
        `Claude Code would not read ${code(glob.text)} as meant. It matches like .gitignore, from ${draft.name(folder)}.`,
      );
    }
    if (text !== glob.text)
      draft.note(`${code(glob.text)} is written as ${code(text)}, which Claude Code reads as meant.`);
    return text;
  });
}

/** For a nested file, a glob that works only from the root was written from there. */
function fromFolder(draft: Draft, { folder, audience }: Reach, glob: string): string {
  const { before: snapshot } = draft;
  const base = snapshot.inProject(folder);
  const isLiveIn = (start: string) => !!matchesOf(snapshot, start, RulePaths.of([glob]))?.length;
  if (!base || audience === "user" || glob.startsWith("**/") || isLiveIn(folder) || !isLiveIn(snapshot.root))
    return glob;
  const prefix = `${escapeGlob(base)}/`;
  if (!glob.startsWith(prefix)) {
    // A mere name, such as `*.ts`, is as good from any folder.
    if (!glob.includes("/")) return glob;
    throw new Refused(
      `The text loads only within ${draft.name(folder)}, and ${code(glob)} matches only files outside it.`,
    );
  }
  const rest = glob.slice(prefix.length).replace(/^(?:\*\*)?$/, "**/*");
  const text = rest.includes("/") ? rest : `/${rest}`;
  draft.note(`${code(glob)} is written as ${code(text)}, since the rule's globs start from ${draft.name(folder)}.`);
  return text;
}

/** From the folder. Undefined for one outside the project, whose files are not known. */
export function matchesOf(snapshot: Snapshot, folder: string, paths: RulePaths): readonly string[] | undefined {
  const base = snapshot.inProject(folder);
  if (base === undefined) return undefined;
  try {
    return filesMatching(snapshot.index, base, paths).map((file) => (base === "" ? file : file.slice(base.length + 1)));
  } catch (error) {
    throw error instanceof LimitExceeded
      ? new Refused("These globs have too many patterns for a project of this size.")
      : error;
  }
}

/** A file, real or yet to come, that the inner globs match and the outer ones do not. */
export function strayFile(snapshot: Snapshot, folder: string, inner: RulePaths, outer: RulePaths): string | undefined {
  const patterns = new Set(outer.globs.flatMap((glob) => glob.patterns));
  const examples = inner.globs.flatMap((glob) => glob.patterns).filter((pattern) => !patterns.has(pattern));
  const files = [...(matchesOf(snapshot, folder, inner) ?? []), ...examples.flatMap(examplesOf)];
  return files.find((file) => inner.matches(file) && !outer.matches(file));
}

function examplesOf(pattern: string): string[] {
  const isFolder = !/\.[^/]*$/.test(pattern);
  return [sampleOf(pattern), sampleOf(pattern, "any", "any/")].map((path) => (isFolder ? `${path}/any` : path));
}

/** The glob, or in a scoped rule as much of it as lies within that rule's folders or kinds of file. */
export function narrowed(snapshot: Snapshot, { folder, paths }: Reach, glob: string): string[] {
  const fits = (candidate: string) => !paths || !strayFile(snapshot, folder, RulePaths.of([candidate]), paths);
  if (fits(glob)) return [glob];
  const crossed = (folders: string, names: string) => {
    const [start, end] = [/^(.+)\/\*\*(?:\/.*)?$/.exec(folders)?.[1], /(?:^|\*\*\/)(\*[^/]+)$/.exec(names)?.[1]];
    return start && end && end !== "**" ? [`${start}/**/${end}`] : [];
  };
  return (paths?.globs ?? [])
    .flatMap(({ text }) => [...crossed(text, glob), ...crossed(glob, text)])
    .filter((candidate) => fits(candidate) && matchesOf(snapshot, folder, RulePaths.of([candidate]))?.length);
}

/** Below a folder, by their paths from it. */
function largestSubfolders(snapshot: Snapshot, folder: string): string[] {
  const base = snapshot.inProject(folder);
  if (base === undefined) return [];
  const skip = base === "" ? 0 : base.length + 1;
  const topFolderOf = (file: string) => file.slice(skip, Math.max(skip, file.indexOf("/", skip)));
  return [...groupBy(snapshot.index.filesUnder(base), topFolderOf)]
    .filter(([name]) => name !== "" && !name.startsWith("."))
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_TOP_FOLDERS)
    .map(([name]) => name);
}

export const largestFolders = (snapshot: Snapshot, folder: string): string[] =>
  largestSubfolders(snapshot, folder).map((name) => folderGlob(snapshot.index, snapshot.inProject(folder) ?? "", name));
