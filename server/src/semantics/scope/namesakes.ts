/** A word of a heading, such as "controllers", can be the name of several folders. This tells which the text means. */
import { basename } from "../../base/paths";
import { code } from "../../base/wording";
import { isImport, linesWith } from "../../project/name-uses";
import type { Project } from "../../project/project";
import { sentenceOf } from "../../prose/sentence";
import { isTestPath } from "./file-kinds";
import { guessFromCode, within, type Guess, type ScopedText } from "./guesses";
import type { ProjectArea } from "./parts";

/** A name that more folders have than this is part of every module's layout. */
const MAX_NAMESAKES = 4;
/** A folder is built on a library if this share of its first files imports it. */
const IMPORTING_SHARE = 0.5;
const MAX_SAMPLED_FILES = 40;

/**
 * The guess with the folders that are meant. Where nothing tells them apart, a second guess adds the others.
 * A check passes no project, since it must not read the sources.
 */
export function amongNamesakes(guess: Guess, title: string, excerpt: ScopedText, project?: Project): Guess[] {
  const parts: ProjectArea[] = [];
  const further: Guess[] = [];
  for (const part of guess.parts) {
    const others = part.isNamedByWord ? excerpt.tree.namesakesOf(part) : [];
    // The folders of tests repeat the names of those that they test, so they are never meant in place of them.
    const isOfTests = isTestPath(`${part.folder ?? ""}/`);
    const meant = others.length > 0 ? toldApart(isOfTests ? others : [part, ...others], title, excerpt, project) : [];
    const isReplaced = !isOfTests && meant.length > 0 && meant.length <= MAX_NAMESAKES && !meant.includes(part);
    parts.push(...(isReplaced ? meant : [part]));
    const added = isReplaced ? [] : meant.filter((other) => other !== part);
    const evidence = `more than one folder is called ${code(basename(part.folder ?? ""))}`;
    if (added.length > 0 && added.length <= MAX_NAMESAKES) further.push({ parts: added, confidence: 0, evidence });
  }
  return [{ ...guess, parts }, ...further];
}

/** The folders that the first telling sign picks, or else all of them. */
function toldApart(
  folders: readonly ProjectArea[],
  title: string,
  excerpt: ScopedText,
  project: Project | undefined,
): readonly ProjectArea[] {
  const { tree } = excerpt;
  const filesOf = ({ folder = "" }: ProjectArea) => tree.filesAt("folder", folder);
  const holdsAny = (kinds: readonly ProjectArea[]) => {
    const isOfKind = tree.matcher(kinds);
    return (part: ProjectArea) => filesOf(part).some(isOfKind);
  };
  // In "Stimulus controllers", the word that no list has is the library that the files import.
  const libraries = sentenceOf(title).words.flatMap(({ role, spelling }) => (role === "unknown" && spelling) || []);
  const importsLibrary = (part: ProjectArea) => {
    const own = basename(part.folder ?? "").toLowerCase();
    const words = libraries.filter((word) => !own.includes(word.toLowerCase()));
    const files = filesOf(part).slice(0, MAX_SAMPLED_FILES);
    const importers = project ? files.filter((file) => linesWith(project, file, words).some(isImport)) : [];
    return importers.length >= files.length * IMPORTING_SHARE;
  };
  const signs = [
    holdsAny(tree.kindsIn(title)),
    (part: ProjectArea) => within([part], excerpt).length > 0,
    importsLibrary,
    holdsAny(guessFromCode(excerpt).flatMap(({ parts }) => parts)),
  ];
  return signs.reduce((left, sign) => {
    const picked = left.length > 1 ? left.filter(sign) : [];
    return picked.length > 0 ? picked : left;
  }, folders);
}
