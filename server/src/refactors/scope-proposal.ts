/** Which part of the tree a stretch of text is about, from the paths, folders and kinds of file that it names. */
import { countLeading, unique } from "../base/collections";
import { contains, textAt, type Span } from "../base/span";
import { obstacleIn, originOf } from "../edits/relocation/origin";
import { RulePaths } from "../loading/rule-paths";
import { BEYOND_FILES } from "../prose/placement";
import type { MemoryFile } from "../reach/memory-files";
import type { Snapshot } from "../snapshot";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import { enclosingSections, type Section } from "../syntax/sections";
import { cluesWithin, type Clue } from "./scoping/clues";
import { SHELL_LANGUAGES } from "./scoping/file-kinds";
import { Tree, type Part } from "./scoping/parts";

/** Globs start from the folder that holds the `.claude` beside the file. */
export interface ScopeProposal {
  /** Together they are the scope. Empty if the text names nothing. */
  readonly globs: readonly string[];
  /** What else the text names. */
  readonly alternatives: readonly string[];
  /** The folders among all those, from the root. */
  readonly folders: readonly string[];
  /** From 0 to 1: that Claude needs the text only when it works on those files. */
  readonly confidence: number;
}

/** From here on a move is suggested unasked. */
export const CONFIDENT = 0.7;
/** From here on it is offered, for the user to judge. */
export const PLAUSIBLE = 0.45;

const NO_PROPOSAL: ScopeProposal = { globs: [], alternatives: [], folders: [], confidence: 0 };
const MAX_GLOBS = 4;
const MAX_ALTERNATIVES = 8;
const MAX_CLUES = 200;
/** A folder with more of the files than this is the project, and no part of it. */
const MAX_SHARE = 0.7;
const MIN_FILES_FOR_SHARE = 20;

interface Guess {
  readonly parts: readonly Part[];
  readonly confidence: number;
}

interface Evidence {
  readonly tree: Tree;
  readonly clues: readonly Clue[];
  /** The paragraphs and code blocks of the text. */
  readonly blocks: readonly Block[];
}

export function proposeScope(snapshot: Snapshot, file: MemoryFile, span: Span): ScopeProposal {
  const { document } = file;
  const base = snapshot.inProject(obstacleIn(snapshot, file) ? file.folder : originOf(snapshot, file).folder);
  if (base === undefined) return NO_PROPOSAL;
  const tree = new Tree(snapshot.index, base);
  const cluesIn = (within: Span) =>
    cluesWithin(document, snapshot.index, snapshot.inProject(file.path) ?? "", within).slice(0, MAX_CLUES);
  const evidence = { tree, clues: cluesIn(span), blocks: leavesWithin(document, span) };

  const own = ownSection(document, span);
  const around = enclosingSections(own ? own.parent : document.sectionAt(span.start));
  const byHeading = (section: Section) => guessFromHeading(section.title, cluesIn(section.heading), evidence);
  const isBeyondFiles = own !== undefined && BEYOND_FILES.foundIn(own.title);
  const guesses = [
    ...(own ? byHeading(own) : []),
    ...guessFromText(evidence).map((guess) => scaled(guess, isBeyondFiles ? 0.5 : 1)),
    ...around.flatMap(byHeading).map((guess) => scaled(guess, 0.4)),
    { parts: tree.kindsIn(evidence.blocks.map((block) => proseOf(document, block)).join("\n")), confidence: 0.2 },
  ].filter(({ parts }) => parts.length > 0);
  const [best] = guesses.toSorted((a, b) => b.confidence - a.confidence);
  if (!best) return NO_PROPOSAL;

  const globs = unique(best.parts.map(({ glob }) => glob));
  const named = [...guesses.flatMap(({ parts }) => parts), ...evidence.clues.flatMap((clue) => tree.named(clue))];
  const filesIn = (folder: string) => snapshot.index.filesUnder(folder).length;
  const isWhole = ({ folder }: Part) =>
    folder !== undefined && filesIn(base) >= MIN_FILES_FOR_SHARE && filesIn(folder) > MAX_SHARE * filesIn(base);
  return {
    globs,
    alternatives: unique(named.map(({ glob }) => glob))
      .filter((glob) => !globs.includes(glob))
      .slice(0, MAX_ALTERNATIVES),
    folders: unique([...best.parts, ...named].flatMap(({ folder }) => folder ?? [])).slice(0, MAX_ALTERNATIVES),
    confidence: best.confidence * (best.parts.some(isWhole) ? 0.6 : 1),
  };
}

const scaled = (guess: Guess, factor: number): Guess => ({ ...guess, confidence: guess.confidence * factor });

function guessFromHeading(title: string, inTitle: readonly Clue[], evidence: Evidence): Guess[] {
  const { tree, clues } = evidence;
  const paths = inTitle.flatMap((clue) => tree.named(clue));
  if (paths.length > 0) return [{ parts: paths, confidence: 0.95 }];
  const [folder, kinds, tests] = [tree.folderTitled(title, clues), tree.kindsIn(title), tree.testsIn(title)];
  // How to run something is needed without opening any of its files.
  const factor = (commandShare(evidence) > 0.2 ? 0.6 : 1) * (BEYOND_FILES.foundIn(title) ? 0.75 : 1);
  const agreeing = (parts: readonly Part[], unbacked: number) => {
    const share = clues.length === 0 ? undefined : within(parts, evidence).length / clues.length;
    return { parts, confidence: factor * (share === undefined ? unbacked : share >= 0.6 ? 0.9 : 0.3 + share / 2) };
  };
  const isNearTop = folder.every(({ glob }) => glob.split("/").length <= 3);
  const isWholeTitle = title.trim().split(/\s+/).length <= 2;
  return [agreeing(folder, isNearTop && isWholeTitle ? 0.75 : 0.4), agreeing(kinds, 0.8), agreeing(tests, 0.7)];
}

function guessFromText(evidence: Evidence): Guess[] {
  const { tree, clues, blocks } = evidence;
  const written = clues.filter(({ kind }) => kind === "glob").flatMap((clue) => tree.named(clue));
  const folders = tree.around(clues);
  const files = clues.filter(({ kind }) => kind === "file").flatMap((clue) => tree.named(clue));
  const all = folders.length + written.length > 0 ? [...written, ...folders] : files;
  const candidates = [folders.slice(0, 1), written.slice(0, MAX_GLOBS)].filter((parts) => parts.length > 0);
  const focused = candidates.map((parts) => {
    const inside = within(parts, evidence);
    const coverage = new Set(inside.map(({ block }) => block)).size / Math.max(1, blocks.length);
    const strength = 0.35 + 0.1 * Math.min(inside.length, 3) + 0.5 * Math.min(coverage, 0.6);
    return { parts, confidence: inside.length / clues.length >= 0.8 ? strength : 0.1 };
  });
  const factor = commandShare(evidence) > 0.2 ? 0.6 : 1;
  return [...focused.map((guess) => scaled(guess, factor)), { parts: all.slice(0, MAX_GLOBS), confidence: 0.25 }];
}

/** The clues that lie in the parts. */
function within(parts: readonly Part[], { tree, clues }: Evidence): Clue[] {
  if (parts.length === 0) return [];
  const paths = RulePaths.of(parts.map(({ glob }) => glob));
  return clues.filter(({ kind, path }) => {
    if (kind === "glob" && parts.some(({ glob }) => glob === path)) return true;
    return tree.holds(path) && paths.matches(tree.fromBase(kind === "folder" ? `${path}/_` : path));
  });
}

function commandShare({ blocks }: Evidence): number {
  const isCommand = ({ kind, language }: Block) => kind === "code" && SHELL_LANGUAGES.has(language ?? "");
  return blocks.filter(isCommand).length / Math.max(1, blocks.length);
}

/** The section that the text is, if it starts with a heading and holds no more than that section. */
function ownSection(document: Document, span: Span): Section | undefined {
  const sections = document.sections();
  const section = sections[countLeading(sections, ({ start }) => start < span.start)];
  if (!section || !contains(span, section.heading) || span.end > section.end + 1) return undefined;
  return leavesWithin(document, { start: span.start, end: section.start }).length === 0 ? section : undefined;
}

function leavesWithin(document: Document, { start, end }: Span): Block[] {
  const blocks = document.allBlocks();
  const before = (offset: number) => countLeading(blocks, (block) => block.start < offset);
  return blocks.slice(before(start), before(end)).filter(({ kind }) => kind === "paragraph" || kind === "code");
}

const proseOf = (document: Document, block: Block): string =>
  block.kind === "code" ? "" : textAt(document.text, block);
