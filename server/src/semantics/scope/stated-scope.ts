/** The scope that a section's heading or first line puts in words: "The billing package", "In Python files, …". */
import { only, unique } from "../../base/collections";
import { textAt } from "../../base/span";
import { fold } from "../../language/phrases";
import {
  ABOUT_TESTS,
  AROUND_SUBJECT,
  BEYOND_FILES,
  FOLDER_NAMES,
  PART_NOUNS,
  STATES_SCOPE,
} from "../../language/placement";
import type { Section } from "../../syntax/sections";
import { isAboutCommands, isLibrary, isMap, isThroughout, within, type Evidence, type Guess } from "./guesses";
import type { Part, Tree } from "./parts";

/** Enough to move a section out of a file that is too long, and not to suggest that unasked. */
export const LIKELY = 0.68;

const MAX_SUBJECT_WORDS = 3;
/** Later in a sentence, a package or a language is named in passing. */
const OPENING_WORDS = 5;
const MAX_OPENING_LENGTH = 200;
const MAX_PARTS = 4;
/** Chinese has no spaces, even next to a Latin name. */
const WORD = /[a-z\d][a-z\d_+#-]*|\p{Script=Han}+/gu;
const ENDING = /(?<![\w./*])\*?((?:\.[a-z][a-z\d]{0,9}){1,2})(?![\w/])/g;

export function statedScope(section: Section, evidence: Evidence): Guess[] {
  if (isAboutCommands(evidence) || isMap(evidence.blocks, evidence)) return [];
  const { clues } = evidence;
  const isBorneOut = (parts: readonly Part[]) =>
    parts.length > 0 &&
    parts.length <= MAX_PARTS &&
    (clues.length < 2 || within(parts, evidence).length >= clues.length / 2);
  const isBeyondFiles = BEYOND_FILES.foundIn(section.title);
  const opening = inOpening(evidence, isBeyondFiles);
  const readings = [
    isThroughout(within(opening, evidence), evidence) ? opening : [],
    isBeyondFiles ? [] : inHeading(section.title, evidence.tree),
  ];
  const parts = readings.find(isBorneOut);
  if (!parts) return [];
  // The one folder that the text names belongs to its scope, whatever the heading says.
  const clue = within(parts, evidence).length === 0 ? only(clues) : undefined;
  const named = clue?.kind === "folder" ? evidence.tree.named(clue) : [];
  return [{ parts: [...parts, ...named], confidence: LIKELY }];
}

/** What is left of a heading without words such as "conventions" must be little more than the name. */
function inHeading(title: string, tree: Tree): Part[] {
  const subject = withFolderNames(title);
  const rest = (subject.match(WORD) ?? []).filter((word) => AROUND_SUBJECT.removedFrom(word).trim() !== "");
  if (rest.length > MAX_SUBJECT_WORDS) return [];
  const named = rest.flatMap((word) => (ABOUT_TESTS.foundIn(word) ? [] : mainFolder(word, tree)));
  const folders = named.length >= rest.length / 2 ? named : [];
  const kinds = [...tree.kindsIn(rest.join(" ") === "go" ? "golang" : subject), ...tree.testsIn(subject)];
  // "Backend tests" are not all tests.
  return isLibrary(folders) ? [] : folders.length > 0 ? folders : kinds;
}

/** A heading such as "Workflows", or a library, takes a sentence that says outright what the text is for. */
function inOpening({ tree, document, blocks: [first], clues }: Evidence, isBeyondFiles: boolean): Part[] {
  if (first?.kind !== "paragraph" || first.end - first.start > MAX_OPENING_LENGTH) return [];
  const text = textAt(document.text, first);
  const isStated = STATES_SCOPE.foundIn(text);
  // The first item of a list speaks for itself alone.
  if (!isStated && (isBeyondFiles || first.parent)) return [];
  const paths = clues
    .filter(({ block, kind }) => block === first && kind !== "file")
    .flatMap((clue) => tree.named(clue));
  if (isStated) return paths.length > 0 ? paths : namedInWords(text, tree);
  const parts = namedInWords(text.split(" ", OPENING_WORDS).join(" "), tree);
  return isLibrary(parts) ? [] : parts;
}

function namedInWords(text: string, tree: Tree): Part[] {
  const endings = PART_NOUNS.foundIn(text) ? [...text.matchAll(ENDING)].map(([, ending = ""]) => ending) : [];
  const byEnding = endings.flatMap((ending) => tree.named({ kind: "glob", path: `**/*${ending}` }));
  if (byEnding.length > 0) return byEnding;
  const words: readonly string[] = fold(text).match(WORD) ?? [];
  const names = words.filter((_, at) => PART_NOUNS.starts(words[at + 1] ?? "") || PART_NOUNS.ends(words[at - 1] ?? ""));
  return unique(names).flatMap((name) => [...mainFolder(name, tree), ...tree.kindsIn(name)]);
}

const withFolderNames = (title: string): string =>
  FOLDER_NAMES.reduce(
    (text, { name, words }) => (words.foundIn(text) ? `${words.removedFrom(text)} ${name}` : text),
    fold(title),
  );

function mainFolder(word: string, tree: Tree): Part[] {
  const spellings = FOLDER_NAMES.filter(({ name }) => name === word).flatMap(({ spellings }) => spellings);
  const folder = only(unique([word, `${word}s`, ...spellings]).flatMap((name) => tree.mainFoldersNamed(name)));
  return folder ? [folder] : [];
}
