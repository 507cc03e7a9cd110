/** A scope that is too wide costs some tokens, and one that is too narrow hides a rule. So all readings are joined. */
import { unique, uniqueBy } from "../../base/collections";
import { code, counted, grouped } from "../../base/wording";
import { isPlainWord } from "../../project/name-uses";
import type { Project } from "../../project/project";
import type { Clue } from "./clues";
import { isTestPath } from "./file-kinds";
import type { Guess, ScopedText } from "./guesses";
import type { ProjectArea, Tree } from "./parts";
import { isBuiltIn, type Use } from "./uses";

/** Past this many, the folders around the paths say it better. */
const MAX_NAMED = 6;
const MAX_SHOWN_USES = 2;
/** With this share of all uses in it, the scope that the author gave is the home of the names, and the other files are its callers. */
const HOME_SHARE = 1 / 3;
/** A name with this share of its users among the tests is for tests. */
const TEST_SHARE = 0.5;

/** With every path that the text names, and with the users of its names if most of those lie elsewhere. */
export function widened(guesses: readonly Guess[], uses: readonly Use[], excerpt: ScopedText, project: Project) {
  const { tree, clues } = excerpt;
  const parts = guesses.flatMap((guess) => guess.parts);
  const evidence = guesses.map((guess) => guess.evidence);
  const isOutright = guesses.some((guess) => guess.isOutright);
  if (!isOutright) parts.push(...usersOutside(guesses, uses, tree, project));

  const isWithin = tree.matcher(parts);
  // A text that says which files it is for names a large folder as its neighbour, and not as its subject.
  const isNeighbour = (clue: Clue) => isOutright && clue.kind === "folder" && tree.isLarge(tree.named(clue));
  const strays = uniqueBy(clues, ({ path }) => path).filter(
    (clue) => clue.kind !== "glob" && tree.holds(clue.path) && !isWithin(sampleIn(clue)) && !isNeighbour(clue),
  );
  const named =
    strays.length > MAX_NAMED
      ? tree.covering(strays.flatMap(({ kind, path }) => tree.filesAt(kind, path)))
      : strays.flatMap((clue) => tree.named(clue));
  parts.push(...named, ...clues.flatMap((clue) => (clue.kind === "glob" ? tree.named(clue) : [])));
  if (named.length > 0) evidence.push(`the text names ${counted(strays.length, "path")} there`);

  const isInScope = tree.matcher(parts);
  const shares = uses.map(({ name, files }) => ({ name, inside: files.filter(isInScope).length, all: files.length }));
  for (const { name, inside, all } of shares.filter(({ inside, all }) => inside * 2 > all).slice(0, MAX_SHOWN_USES))
    evidence.push(
      `this covers ${grouped(inside)} of the ${counted(all, "file")} that ${isPlainWord(name) ? "call or import" : "use"} ${code(name)}`,
    );
  return { parts: tree.withoutNeedless(parts), evidence: unique(evidence) };
}

function usersOutside(guesses: readonly Guess[], all: readonly Use[], tree: Tree, project: Project): ProjectArea[] {
  const isCovered = tree.matcher(guesses.flatMap(({ parts }) => parts));
  const uses = all.map(({ name, files }) => ({ name, files: withoutStrayTests(files, isCovered) }));
  const elsewhere = uses.filter(({ files }) => files.filter(isCovered).length * 2 < files.length);
  if (elsewhere.length * 2 <= uses.length) return [];
  const covering = tree.covering(unique(elsewhere.flatMap(({ files }) => files)));
  const subject = guesses.flatMap(({ parts, isSubject }) => (isSubject ? parts : []));
  if (subject.length === 0 || !tree.isLarge(covering)) return covering;

  // It takes more than that to stretch the author's own subject over much of the project.
  const users = uses.flatMap(({ files }) => files);
  const isAtHome = users.filter(tree.matcher(subject)).length >= users.length * HOME_SHARE;
  const isOutvoted = () => elsewhere.filter((use) => !isBuiltIn(project, use)).length * 2 > uses.length;
  return !isAtHome && isOutvoted() ? covering : [];
}

/** Tests repeat the names of the code that they test, which does not make its rules theirs. */
function withoutStrayTests(files: readonly string[], isCovered: (file: string) => boolean): readonly string[] {
  const isForTests = files.filter(isTestPath).length > files.length * TEST_SHARE;
  return isForTests ? files : files.filter((file) => isCovered(file) || !isTestPath(file));
}

const sampleIn = ({ kind, path }: Clue): string => (kind === "folder" ? `${path}/_` : path);
