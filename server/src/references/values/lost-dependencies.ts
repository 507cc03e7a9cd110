/** Packages that a manifest had when a line named them, and that none has today. */
import { groupBy, unique } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived, memoize } from "../../base/memo";
import { join } from "../../base/paths";
import { foldersUpFrom, parentOf, type ProjectPath } from "../../base/project-paths";
import { code } from "../../base/wording";
import { commitName, type Commit, type History } from "../../evidence/history";
import type { NameSearch } from "../../evidence/name-search";
import { query } from "../../evidence/query";
import { dependenciesOf, manifestsOf, packageFactsIn, packageKeyOf } from "../../project/manifests";
import { packagesOf } from "../../project/packages";
import type { Project } from "../../project/project";
import { doubtAbout } from "../../prose/assertions";
import { surroundingsOf } from "../../prose/surroundings";
import { codeSpanAround } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { textOf } from "../../workspace/workspace";
import { memoryPathsOf } from "../line-history";
import { provenBy, type CheckedFile, type Suspect } from "../resolver";
import type { StaleFact } from "./stale-fact";

interface LostDependency {
  readonly name: string;
  readonly source: ProjectPath;
  /** The lines that were written while the manifest had it, and that may mean it. */
  readonly lines: readonly string[];
  readonly commit: Commit | undefined;
  /** Whether the sources have no other use for its name, as they would for `debug`. */
  readonly isAbsent: boolean;
}

const PACKAGE_NAME = /@[\w.-]+\/[\w.-]*\w|[a-z][\w.-]*\w/gi;
/** This many of the manifests nearest to the root are read, beside those around the memory file. */
const MAX_MANIFESTS = 12;

const wordsIn = (text: string): string[] => text.toLowerCase().match(PACKAGE_NAME) ?? [];

export function lostDependenciesIn(subject: CheckedFile): Suspect<StaleFact>[] {
  const {
    document,
    folder,
    snapshot,
    paths: [path],
  } = subject;
  const isAround = (source: ProjectPath) => foldersUpFrom(folder).includes(parentOf(source));
  const manifests = manifestsOf(snapshot.index).filter((source, at) => at < MAX_MANIFESTS || isAround(source));
  const losses = query(["lost dependencies", path], async (history, search) => {
    const authorship = await history.authorshipOf(...memoryPathsOf(snapshot.base));
    const byCommit = [...groupBy(document.text.split(/\r?\n/), (line) => authorship.commitOf(path, line))];
    const all = byCommit.flatMap(([written, lines]) =>
      written ? manifests.map((source) => lossesOf(source, written, lines, snapshot.project, history, search)) : [],
    );
    return (await Promise.all(all)).flat();
  });
  return manifests.length === 0
    ? []
    : [
        provenBy(losses, (found) =>
          found.length === 0
            ? []
            : placesOf(found, document).filter(({ isProven }) => isProven || subject.isAboutProject),
        ),
      ];
}

async function lossesOf(
  source: ProjectPath,
  written: Commit,
  lines: readonly string[],
  project: Project,
  history: History,
  search: NameSearch,
): Promise<LostDependency[]> {
  const text = (await history.textAt(written, source)) ?? "";
  const dropped = droppedWordsOf(project)(source)(text);
  // Parsing each old manifest would take longer than all the rest, so it waits for a word that may be such a name.
  const named = dropped.size === 0 ? [] : unique(wordsIn(lines.join("\n"))).filter((word) => dropped.has(word));
  const losses = named.map(async (name) => {
    const isIn = (manifest: string) =>
      manifest.toLowerCase().includes(name) &&
      packageFactsIn(source, manifest)?.dependencies.some(([other]) => other.toLowerCase() === name) === true;
    const isOwn = packagesOf(project).some(({ manifest }) => manifest?.name === name);
    if (isOwn || dependenciesOf(project).has(packageKeyOf(name)) || !isIn(text)) return [];
    const isAbsent = await search.isAbsent(name.replace(/^@/, ""));
    const meant = isAbsent ? lines : lines.filter((line) => opensItem(name, line));
    if (meant.length === 0) return [];
    return { name, source, lines: meant, isAbsent, commit: await history.commitThatEnded(source, written, isIn) };
  });
  return (await Promise.all(losses)).flat();
}

/** A name that opens an item of a list, in the manifest's own spelling, is the package whatever else it may be. */
const opensItem = (name: string, line: string): boolean =>
  /^\s*(?:[-*+]|\d+[.)]) +([\w@][\w./-]*\w)/.exec(line)?.[1] === name;

/** The words that an old text of a manifest has, and today's has not. */
const droppedWordsOf = derived(({ workspace, root }: Project) =>
  memoize((source: ProjectPath) => {
    const today = new Set(wordsIn(textOf(workspace, join(root, source)) ?? ""));
    return memoize((text: string) => new Set(wordsIn(text).filter((word) => !today.has(word))));
  }),
);

function placesOf(losses: readonly LostDependency[], document: Document): StaleFact[] {
  return allMatches(PACKAGE_NAME, document.text).flatMap(({ 0: written, index: start }) => {
    const line = () => document.lines().textOf(document.lines().lineAt(start));
    const loss = losses.find(({ name, lines }) => name === written.toLowerCase() && lines.includes(line()));
    const [span, block] = [{ start, end: start + written.length }, loss && document.blockAt(start)];
    if (!loss || !block || block.kind === "html" || (!loss.isAbsent && block.start !== start)) return [];
    const holder = codeSpanAround(block, span);
    const around = surroundingsOf(document, holder ?? span, block);
    if (around.isRead && doubtAbout(around)) return [];
    const cause = loss.commit ? `${commitName(loss.commit)} took it out of` : "it was removed from";
    const effect = `rely on ${code(loss.name)}, which no manifest has: ${cause} ${code(loss.source)}. Update the text, or remove it.`;
    return { span, effect, isProven: loss.isAbsent && (holder?.value === written || /[@-]/.test(loss.name)) };
  });
}
