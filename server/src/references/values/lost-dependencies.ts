/** Packages that a manifest had when a line named them, and that none has today. */
import { groupBy, unique } from "../../base/collections";
import { allMatches } from "../../base/matches";
import { derived, memoize } from "../../base/memo";
import { join } from "../../base/paths";
import type { ProjectPath } from "../../base/project-paths";
import { foldersUpFrom, parentOf } from "../../base/project-paths";
import { contains } from "../../base/span";
import { code } from "../../base/wording";
import { commitName, type Commit, type History } from "../../evidence/history";
import { query } from "../../evidence/query";
import { dependenciesOf, manifestsOf, packageFactsIn, packageKeyOf } from "../../project/manifests";
import type { Project } from "../../project/project";
import { doubtAbout } from "../../prose/assertions";
import { surroundingsOf } from "../../prose/surroundings";
import { textOf } from "../../workspace/workspace";
import { memoryPathsOf } from "../line-history";
import { provenBy, type Subject, type Suspect } from "../resolver";
import type { StaleFact } from "./stale-fact";

const PACKAGE_NAME = /@[\w.-]+\/[\w.-]*\w|[a-z][\w.-]*\w/gi;
/** Those nearest to the root are read, beside those around the memory file. */
const MAX_MANIFESTS = 12;

const namesIn = (text: string): string[] => text.toLowerCase().match(PACKAGE_NAME) ?? [];

export function lostDependenciesIn(subject: Subject): Suspect<StaleFact>[] {
  const {
    document,
    snapshot,
    paths: [path],
  } = subject;
  const { project } = snapshot;
  const all = manifestsOf(project.index);
  const manifests = all.filter(
    (source, at) => at < MAX_MANIFESTS || foldersUpFrom(subject.folder).includes(parentOf(source)),
  );
  const texts = document.text.split(/\r?\n/);

  const losses = query(["lost dependencies", path], async (history, search) => {
    const authorship = await history.authorshipOf(...memoryPathsOf(snapshot.base));
    const byCommit = [...groupBy(texts, (line) => authorship.commitOf(path, line))];
    const lostFrom = async (source: ProjectPath, written: Commit, lines: readonly string[]) => {
      const lost = await lostSince(written, source, project, history, lines);
      // A plain word such as `debug` is the package only if the sources have no other use for it.
      const areMeant = await Promise.all(lost.map(async (name) => !/^[a-z]+$/.test(name) || search.isAbsent(name)));
      const has = (name: string) => (text: string) => dependencyNamesIn(source, text).includes(name);
      const meant = lost.filter((_, at) => areMeant[at]);
      return Promise.all(
        meant.map(async (name) => ({
          name,
          source,
          lines,
          commit: await history.commitThatEnded(source, written, has(name)),
        })),
      );
    };
    const all = byCommit.flatMap(([written, lines]) =>
      written ? manifests.map((source) => lostFrom(source, written, lines)) : [],
    );
    return (await Promise.all(all)).flat();
  });

  const staleFor = (found: Awaited<ReturnType<typeof losses.ask>> = []): StaleFact[] =>
    (found.length === 0 ? [] : allMatches(PACKAGE_NAME, document.text)).flatMap(({ 0: written, index: start }) => {
      const isOnLine = (lines: readonly string[]) => lines.includes(texts[document.lines().lineAt(start)] ?? "");
      const loss = found.find(({ name, lines }) => name === written.toLowerCase() && isOnLine(lines));
      const [span, block] = [{ start, end: start + written.length }, loss && document.blockAt(start)];
      if (!loss || !block || block.kind === "html" || (document.text[start - 1] === "/" && !/^[a-z]+$/.test(loss.name)))
        return [];
      const holder = block.inlines.find((inline) => inline.kind === "code" && contains(inline, span));
      const around = surroundingsOf(document, holder ?? span, block);
      if (around.isRead && doubtAbout(around)) return [];
      const cause = loss.commit ? `${commitName(loss.commit)} took it out of` : "it has left";
      const message = `Claude will count on ${code(loss.name)}, which no manifest has: ${cause} ${code(loss.source)}. Update the text, or remove it.`;
      return { span, message, isProven: holder?.value === written || !/^[a-z]+$/.test(loss.name) };
    });
  return manifests.length === 0 ? [] : [provenBy(losses, staleFor)];
}

const dependencyNamesIn = (source: ProjectPath, text: string): string[] =>
  packageFactsIn(source, text)?.dependencies.map(([name]) => name.toLowerCase()) ?? [];

/** The dependencies that some lines name, that a manifest had at a commit, and that the project lacks. */
async function lostSince(
  commit: Commit,
  source: ProjectPath,
  project: Project,
  history: History,
  lines: readonly string[],
) {
  const text = await history.textAt(commit, source);
  const dropped = text === undefined ? undefined : droppedWordsOf(project)(source)(text);
  const named = dropped?.size ? unique(namesIn(lines.join("\n"))).filter((name) => dropped.has(name)) : [];
  // Parsing each old manifest would take longer than all the rest, so it waits for a word that may be such a name.
  return named.filter(
    (name) => !dependenciesOf(project).has(packageKeyOf(name)) && dependencyNamesIn(source, text ?? "").includes(name),
  );
}

/** The words that an old text of a manifest has, and today's has not. */
const droppedWordsOf = derived(({ workspace, root }: Project) =>
  memoize((source: ProjectPath) => {
    const today = new Set(namesIn(textOf(workspace, join(root, source)) ?? ""));
    return memoize((text: string) => new Set(namesIn(text).filter((name) => !today.has(name))));
  }),
);
