/** The scope that a section's heading or first line puts in words: "The billing package", "In Python files, …". */
import { only, uniqueBy } from "../../base/collections";
import { textAt } from "../../base/span";
import { phrasesOf } from "../../prose/language";
import { endsWith, has, startsWith, without } from "../../prose/phrases";
import { says, tokensOf } from "../../prose/sentence";
import { compoundsOf, type Compound } from "../../prose/tokens";
import type { Section } from "../../syntax/sections";
import { FOLDER_NAMES } from "./file-kinds";
import {
  IN_HEADING,
  isAboutCommands,
  isLibrary,
  isMap,
  isThroughout,
  within,
  type Guess,
  type ScopedText,
} from "./guesses";
import type { ProjectArea, Tree } from "./parts";

/** This is enough for a split to propose the scope, and not for a check to suggest it. */
const LIKELY = 0.68;

const MAX_SUBJECT_WORDS = 3;
/** Later in a sentence, a package or a language is named in passing. */
const OPENING_WORDS = 5;
const MAX_OPENING_LENGTH = 200;
const MAX_PARTS = 4;
const ENDING = /(?<![\w./*])\*?((?:\.[a-z][a-z\d]{0,9}){1,2})(?![\w/])/g;

export function statedScope(section: Section, excerpt: ScopedText): Guess[] {
  const [first] = excerpt.blocks;
  const isOutright = first?.kind === "paragraph" && says(textAt(excerpt.document.text, first), "statesScope");
  if (!isOutright && (isAboutCommands(excerpt) || isMap(excerpt.blocks, excerpt))) return [];
  const { clues } = excerpt;
  const isBorneOut = (parts: readonly ProjectArea[]) =>
    parts.length > 0 &&
    parts.length <= MAX_PARTS &&
    (clues.length < 2 || within(parts, excerpt).length >= clues.length / 2);
  const isBeyondFiles = says(section.title, "beyondFiles");
  const opening = inOpening(excerpt, isBeyondFiles);
  const readings = [
    isThroughout(within(opening, excerpt), excerpt) ? opening : [],
    isBeyondFiles ? [] : inHeading(section.title, excerpt.tree),
  ];
  const parts = isOutright && opening.length > 0 ? opening : readings.find(isBorneOut);
  if (!parts) return [];
  // The one folder that the text names belongs to its scope, whatever the heading says.
  const clue = within(parts, excerpt).length === 0 ? only(clues) : undefined;
  const named = clue?.kind === "folder" ? excerpt.tree.named(clue) : [];
  return [
    {
      parts: [...parts, ...named],
      confidence: LIKELY,
      isSubject: true,
      isOutright: isOutright && parts === opening,
      isInOpening: parts === opening,
      evidence: parts === opening ? "the first line names these files" : IN_HEADING,
    },
  ];
}

/** What is left of a heading without words such as "conventions" must be little more than the name. */
function inHeading(title: string, tree: Tree): ProjectArea[] {
  const tokens = tokensOf(title);
  const telling = new Set(without(tokens, "aroundSubject"));
  const rest = compoundsOf(tokens).filter((word) => word.tokens.some((token) => telling.has(token) && token.word));
  if (rest.length > MAX_SUBJECT_WORDS) return [];
  const named = rest.flatMap((word) => (has(word.tokens, "test") ? [] : mainFolder(word, tree)));
  const folders = named.length >= rest.length / 2 ? named : [];
  const kinds = [...tree.kindsIn(only(rest)?.text === "go" ? "golang" : title), ...tree.testsIn(title)];
  // "Backend tests" are not all tests.
  return isLibrary(folders) ? [] : folders.length > 0 ? folders : kinds;
}

/** A heading such as "Workflows", or a library, takes a sentence that says outright what the text is for. */
function inOpening({ tree, document, blocks: [first], clues }: ScopedText, isBeyondFiles: boolean): ProjectArea[] {
  if (first?.kind !== "paragraph" || first.end - first.start > MAX_OPENING_LENGTH) return [];
  const text = textAt(document.text, first);
  const isStated = says(text, "statesScope");
  // The first item of a list speaks for itself alone.
  if (!isStated && (isBeyondFiles || first.parent)) return [];
  const paths = clues
    .filter(({ block, kind }) => block === first && kind !== "file")
    .flatMap((clue) => tree.named(clue));
  if (isStated) return paths.length > 0 ? paths : namedInWords(text, tree);
  const parts = namedInWords(text.split(" ", OPENING_WORDS).join(" "), tree);
  return isLibrary(parts) ? [] : parts;
}

function namedInWords(text: string, tree: Tree): ProjectArea[] {
  const endings = says(text, "partNouns") ? [...text.matchAll(ENDING)].map(([, ending = ""]) => ending) : [];
  const byEnding = endings.flatMap((ending) => tree.named({ kind: "glob", path: `**/*${ending}` }));
  if (byEnding.length > 0) return byEnding;
  const words = compoundsOf(tokensOf(text));
  const names = words.filter(
    (_, at) =>
      startsWith(words[at + 1]?.tokens ?? [], "partNouns") || endsWith(words[at - 1]?.tokens ?? [], "partNouns"),
  );
  return uniqueBy(names, (name) => name.text).flatMap((name) => [
    ...mainFolder(name, tree),
    ...tree.kindsIn(name.text),
  ]);
}

function mainFolder({ text, tokens }: Compound, tree: Tree): ProjectArea[] {
  const usual = tokens.flatMap(({ word }) => phrasesOf(FOLDER_NAMES[word?.list ?? ""] ?? ""));
  const folders = [[text, `${text}s`], usual].map((names) => names.flatMap((name) => tree.mainFoldersNamed(name)));
  return folders.find(({ length }) => length === 1) ?? [];
}
