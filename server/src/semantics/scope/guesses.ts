/** Readings of a text's scope, each with how sure it is. The weights were set by reading real memory files. */
import { groupBy, sum } from "../../base/collections";
import { contains, textAt } from "../../base/span";
import { counted } from "../../base/wording";
import { isCommand } from "../../commands/programs";
import { SHELL_LANGUAGE } from "../../commands/shell-commands";
import { RulePaths } from "../../loading/rule-paths";
import { startsWith, without } from "../../prose/phrases";
import { says, tokensOf } from "../../prose/sentence";
import { compoundsOf, countWords } from "../../prose/tokens";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import type { Clue } from "./clues";
import { LIBRARY_FOLDER } from "./file-kinds";
import type { ProjectArea, Tree } from "./parts";

export interface Guess {
  readonly parts: readonly ProjectArea[];
  readonly confidence: number;
  /** As the user is shown it. */
  readonly evidence: string;
  /** Whether the author says in so many words which files the text is for. */
  readonly isOutright?: boolean;
  /** Whether the heading or the first line names these files and little else, so that they are no chance match. */
  readonly isSubject?: boolean;
  /** Whether the first line names these files, and not the heading. */
  readonly isInOpening?: boolean;
  /** Whether it rests on a word in the names of files, which is mostly chance. It serves only someone who asks for a scope. */
  readonly isLastResort?: boolean;
}

export interface ScopedText {
  readonly tree: Tree;
  readonly document: Document;
  readonly clues: readonly Clue[];
  /** The paragraphs and code blocks of the text. */
  readonly blocks: readonly Block[];
  readonly subsections: readonly Section[];
}

/** From this confidence on, a move is offered for the user to judge. */
export const PLAUSIBLE = 0.45;

const CONFIDENCE = {
  pathInHeading: 0.95,
  headingAndPaths: 0.9,
  headingAlone: 0.8,
  testsHeadingAlone: 0.75,
  opening: 0.75,
  doubtful: 0.55,
};
/** What a sign that the text is needed elsewhere too leaves of the confidence. */
const DOUBT = 0.7;
const MAX_GLOBS = 4;
export const IN_HEADING = "the heading names these files";

export const scaled = (guess: Guess, factor: number): Guess => ({ ...guess, confidence: guess.confidence * factor });

export const doubtedIf = (isInDoubt: boolean, guess: Guess): Guess => scaled(guess, isInDoubt ? DOUBT : 1);

/** `inTitle` are the clues of the heading itself. */
export function guessFromHeading(title: string, inTitle: readonly Clue[], excerpt: ScopedText): Guess[] {
  const { tree, clues } = excerpt;
  const paths = inTitle.flatMap((clue) => tree.named(clue));
  if (paths.length > 0) return [{ parts: paths, confidence: CONFIDENCE.pathInHeading, evidence: IN_HEADING }];

  const prose = title.replace(/`[^`]*`/g, " ");
  const words = compoundsOf(tokensOf(prose.replaceAll("/", " "))).length;
  const tellingWords = countWords(without(tokensOf(prose), "aroundSubject"));
  const judged = (
    parts: readonly ProjectArea[],
    alone: number,
    isBacking: (inside: readonly Clue[]) => boolean,
  ): Guess => {
    const inside = within(parts, excerpt);
    const isContradicted = clues.length > 1 && inside.length < clues.length / 2;
    const confidence = inside.length > 0 && isBacking(inside) ? CONFIDENCE.headingAndPaths : alone;
    return {
      parts,
      confidence: isContradicted ? Math.min(alone, CONFIDENCE.doubtful) : confidence,
      evidence: IN_HEADING,
      isSubject: !isContradicted && tellingWords <= parts.length * 2 && parts.every((part) => tree.isShallow(part)),
    };
  };

  const folder = tree.folderTitled(prose, clues);
  const isItsName = words <= 2 && folder.every((part) => tree.isMain(part));
  // One file of a library is named for others to use, and says little about where the text applies.
  const backsFolder = (inside: readonly Clue[]) =>
    (inside.length > 1 || inside[0]?.kind === "folder") && isThroughout(inside, excerpt);
  const titles = [prose, ...excerpt.subsections.map((section) => section.title)];
  const isInDoubt =
    titles.some((text) => says(text, "beyondFiles")) || isAboutCommands(excerpt) || isMap(excerpt.blocks, excerpt);
  const isBrief = words <= 3;
  return [
    doubtedIf(
      isLibrary(folder),
      judged(folder, isItsName ? CONFIDENCE.headingAlone : CONFIDENCE.doubtful, backsFolder),
    ),
    judged(tree.kindsIn(prose), isBrief ? CONFIDENCE.headingAlone : CONFIDENCE.doubtful, () => true),
    judged(
      tree.testsIn(prose),
      isBrief ? CONFIDENCE.testsHeadingAlone : CONFIDENCE.doubtful,
      (inside) => isBrief && inside.length > 2,
    ),
  ].map((guess) => doubtedIf(isInDoubt, guess));
}

export function guessFromText(excerpt: ScopedText): Guess[] {
  const { tree, clues, blocks } = excerpt;
  return [tree.around(clues).slice(0, 1), namedAs("glob", excerpt).slice(0, MAX_GLOBS)].flatMap((parts) => {
    const inside = within(parts, excerpt);
    if (inside.length === 0 || inside.length < clues.length * 0.8) return [];
    const naming = new Set(inside.map(({ block }) => block)).size;
    const byCount = 0.3 + 0.1 * Math.min(naming, 3) + 0.5 * Math.min(naming / blocks.length, 0.5);
    // An opening paragraph with a folder or a glob says what the rest is about.
    const opensWithIt = inside.some(({ block, kind }) => block === blocks[0] && !block.parent && kind !== "file");
    const confidence = Math.max(byCount, opensWithIt ? CONFIDENCE.opening : 0);
    const isInDoubt =
      isLibrary(parts) ||
      isMap(
        inside.map(({ block }) => block),
        excerpt,
      ) ||
      !isThroughout(inside, excerpt) ||
      isAboutCommands(excerpt);
    return [
      doubtedIf(isInDoubt, {
        parts,
        confidence,
        evidence: `the text names these files ${counted(inside.length, "time")}`,
      }),
    ];
  });
}

/** For rules on the frontend, in a project that has no folder of that name. */
export function guessFromFrontend(title: string, { tree }: ScopedText): Guess[] {
  if (!startsWith(tokensOf(title), "frontend") || !says(title, "ruleTitles")) return [];
  return [
    { parts: tree.frontend(), confidence: CONFIDENCE.doubtful, evidence: "the components of the frontend are there" },
  ];
}

/** For a text that names no part of the tree. */
export function guessFromCode({ tree, blocks }: ScopedText): Guess[] {
  const fences = groupBy(
    blocks.filter(({ language }) => language),
    ({ language = "" }) => language,
  );
  return [...fences].map(([language, { length }]) => ({
    parts: tree.writtenIn(language),
    confidence: CONFIDENCE.doubtful,
    evidence: `${counted(length, "code block")} in ${language}`,
  }));
}

const namedAs = (kind: Clue["kind"], { clues, tree }: ScopedText): ProjectArea[] =>
  clues.filter((clue) => clue.kind === kind).flatMap((clue) => tree.named(clue));

/** The clues that lie in the parts. */
export function within(parts: readonly ProjectArea[], { tree, clues }: ScopedText): Clue[] {
  if (parts.length === 0) return [];
  const paths = RulePaths.of(parts.map(({ glob }) => glob));
  return clues.filter(({ kind, path }) => {
    if (kind === "glob" && parts.some(({ glob }) => glob === path)) return true;
    return tree.holds(path) && paths.matches(tree.fromBase(kind === "folder" ? `${path}/_` : path));
  });
}

export const isLibrary = (parts: readonly ProjectArea[]): boolean =>
  parts.some(({ folder = "" }) => LIBRARY_FOLDER.test(folder));

/** Whether at least half of the subsections have a clue, so that the others are not carried off by chance. */
export function isThroughout(inside: readonly Clue[], { subsections }: ScopedText): boolean {
  const backed = subsections.filter((section) => inside.some(({ block }) => contains(section, block)));
  return subsections.length < 3 || backed.length >= subsections.length / 2;
}

/** A table of paths helps Claude to find them, so it is needed before any is open. */
export const isMap = (blocks: readonly Block[], { document }: ScopedText): boolean =>
  blocks.filter(({ start }) => document.text[start] === "|").length > blocks.length / 2;

/** How to run something is needed without opening any of its files. */
export function isAboutCommands({ blocks, document }: ScopedText): boolean {
  const runsCommand = (block: Block) =>
    block.kind === "code"
      ? SHELL_LANGUAGE.test(block.language ?? "") && textAt(document.text, block).split(/\r?\n/, 6).some(isCommand)
      : block.inlines.some(({ kind, value = "" }) => kind === "code" && isCommand(value));
  const weight = (block: Block) => (block.kind === "code" ? 3 : 1);
  return sum(blocks.filter(runsCommand), weight) > sum(blocks, weight) * 0.4;
}
