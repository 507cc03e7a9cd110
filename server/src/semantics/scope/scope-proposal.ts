/** Which part of the tree a stretch of text is about, from the paths, folders and kinds of file that it names. */
import { countLeading, unique } from "../../base/collections";
import { contains, startingIn, type Span } from "../../base/span";
import { says } from "../../language/sentence";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { enclosingSections, type Section } from "../../syntax/sections";
import { cluesWithin } from "./clues";
import { doubtedIf, guessFromHeading, guessFromText, scaled, weakGuesses } from "./guesses";
import { Tree, type Part } from "./parts";
import { folderOf, obstacleIn } from "./reach";
import { statedScope } from "./stated-scope";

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
const MAX_ALTERNATIVES = 8;
const MAX_CLUES = 200;
/** A folder with more of the files than this is the project, and no part of it. */
const MAX_SHARE = 0.7;
const MIN_FILES_FOR_SHARE = 20;

/** `plausibleOnly` is for a check: it leaves out the alternatives, and the guesses that are too weak to warn about. */
export function proposeScope(
  snapshot: Snapshot,
  file: MemoryFile,
  span: Span,
  { plausibleOnly = false } = {},
): ScopeProposal {
  const { document } = file;
  const [entry] = file.entries;
  const base = snapshot.inProject(!entry || obstacleIn(snapshot, file) ? file.folder : folderOf(snapshot, entry));
  if (base === undefined) return NO_PROPOSAL;
  const tree = new Tree(snapshot.index, base);
  const cluesIn = (within: Span) =>
    cluesWithin(document, snapshot.index, snapshot.inProject(file.path) ?? "", within).slice(0, MAX_CLUES);
  const own = ownSection(document, span);
  const blocks = leavesWithin(document, span);
  const excerpt = { tree, document, blocks, clues: cluesIn(span), subsections: own?.children ?? [] };

  const around = enclosingSections(own ? own.parent : document.sectionAt(span.start));
  const byHeading = (section: Section) => guessFromHeading(section.title, cluesIn(section.heading), excerpt);
  const isBeyondFiles = (section?: Section) => !!section && section.level > 1 && says(section.title, "beyondFiles");
  const guesses = [
    ...(own ? byHeading(own) : []).map((guess) => scaled(guess, isBeyondFiles(around[0]) ? 0.8 : 1)),
    ...guessFromText(excerpt).map((guess) => doubtedIf([own, around[0]].some(isBeyondFiles), guess)),
    // What an outer heading names is a fair default for a part of its section, and no more.
    ...(plausibleOnly
      ? []
      : [
          ...(own ? statedScope(own, excerpt) : []),
          ...weakGuesses(excerpt),
          ...around.flatMap(byHeading).map((guess) => scaled(guess, 0.4)),
        ]),
  ].filter(({ parts }) => parts.length > 0);
  const [best] = guesses.toSorted((a, b) => b.confidence - a.confidence);
  if (!best) return NO_PROPOSAL;

  const globs = unique(best.parts.map(({ glob }) => glob));
  const named = plausibleOnly
    ? []
    : [...guesses.flatMap(({ parts }) => parts), ...excerpt.clues.flatMap((clue) => tree.named(clue))];
  const filesIn = (folder: string) => snapshot.index.filesUnder(folder).length;
  const isWhole = ({ folder }: Part) =>
    folder !== undefined && filesIn(base) >= MIN_FILES_FOR_SHARE && filesIn(folder) > MAX_SHARE * filesIn(base);
  return {
    globs,
    alternatives: unique(named.map(({ glob }) => glob))
      .filter((glob) => !globs.includes(glob))
      .slice(0, MAX_ALTERNATIVES),
    folders: unique([...best.parts, ...named].flatMap(({ folder }) => folder ?? [])).slice(0, MAX_ALTERNATIVES),
    confidence: best.confidence * (best.parts.some(isWhole) ? 0.8 : 1),
  };
}

/** The section that the text is, if it starts with a heading and holds no more than that section. */
function ownSection(document: Document, span: Span): Section | undefined {
  const sections = document.sections();
  const section = sections[countLeading(sections, ({ start }) => start < span.start)];
  if (!section || !contains(span, section.heading) || span.end > section.end + 1) return undefined;
  return leavesWithin(document, { start: span.start, end: section.start }).length === 0 ? section : undefined;
}

const leavesWithin = (document: Document, span: Span): Block[] =>
  startingIn(document.allBlocks(), span).filter(({ kind }) => kind === "paragraph" || kind === "code");
