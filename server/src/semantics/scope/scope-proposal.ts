/** Which files need a stretch of text: what it names, and where its names are used. */
import { countLeading, unique } from "../../base/collections";
import { contains, startingIn, type Span } from "../../base/span";
import { rulePathsOf } from "../../loading/rule-paths";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { enclosingSections, type Section } from "../../syntax/sections";
import { cluesWithin } from "./clues";
import { guessFromCode, PLAUSIBLE } from "./guesses";
import { Tree, type ProjectArea } from "./parts";
import { folderOf, obstacleIn } from "./reach";
import { isBeyondFiles, scopeGuessesOf } from "./readings";
import { guessForStyleGuide } from "./style-guide";
import { allUsesWithin, searchedUsersOf, type UsersOf } from "./uses";
import { widened } from "./widen";

/** Globs start from the folder that holds the `.claude` beside the file. */
export interface ScopeProposal {
  /** Together they are the scope. Empty if there is no evidence. */
  readonly globs: readonly string[];
  /** Those of the best reading alone, before any were added so as to hide nothing. */
  readonly subject: readonly string[];
  /** Why these, each in a few words. */
  readonly evidence: readonly string[];
  /** What else the text names. */
  readonly alternatives: readonly string[];
  /** The folders among all those, from the root. */
  readonly folders: readonly string[];
  /** From 0 to 1: that Claude needs the text only when it works on those files. */
  readonly confidence: number;
}

/** From here on a move is suggested unasked. */
export const CONFIDENT = 0.7;

const NO_PROPOSAL: ScopeProposal = {
  globs: [],
  subject: [],
  evidence: [],
  alternatives: [],
  folders: [],
  confidence: 0,
};
const MAX_ALTERNATIVES = 8;
const MAX_CLUES = 200;
/** A folder with more of the files than this is the project, and no part of it. */
const MAX_SHARE = 0.7;
const MIN_FILES_FOR_SHARE = 20;
/** With fewer names and paths than this, they are named in passing. */
const MIN_SIGNS_ALONE = 2;

/** A check passes `usersOf`, and gets only what it could report. Without it the sources are searched now. */
export function proposeScope(snapshot: Snapshot, file: MemoryFile, span: Span, usersOf?: UsersOf): ScopeProposal {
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

  // A file's title is about the project, or is the file's name. Only a rule's says what the text is about, and with
  // `paths` that is known already.
  const around = enclosingSections(own ? own.parent : document.sectionAt(span.start)).filter(
    ({ level }) => level > 1 || (file.kind === "rule" && !rulePathsOf(document)),
  );
  const headings = { own, around, cluesIn };
  const readings = scopeGuessesOf(headings, excerpt, usersOf ? undefined : snapshot.project);
  const { best, joined } = readings;
  if (usersOf && (best?.confidence ?? 0) < PLAUSIBLE) return NO_PROPOSAL;

  const names = allUsesWithin(document, span, usersOf ?? searchedUsersOf(snapshot, document), tree);
  const uses = names.wanted;
  const named = excerpt.clues.flatMap((clue) => tree.named(clue));
  const hasEvidence =
    best !== undefined || (uses.length + excerpt.clues.length >= MIN_SIGNS_ALONE && !isBeyondFiles(own));
  const guide = hasEvidence && !usersOf ? guessForStyleGuide(headings, readings, names, excerpt) : [];
  const { parts, evidence } = hasEvidence
    ? widened([...joined, ...guide], uses, excerpt, snapshot.project)
    : { parts: [], evidence: [] };
  const globs = globsOf(parts);
  const languages = usersOf ? [] : globsOf(guessFromCode(excerpt).flatMap((guess) => guess.parts));
  const filesIn = (folder: string) => snapshot.index.filesUnder(folder).length;
  const isWhole = ({ folder }: ProjectArea) =>
    folder !== undefined && filesIn(base) >= MIN_FILES_FOR_SHARE && filesIn(folder) > MAX_SHARE * filesIn(base);
  return {
    globs,
    subject: globsOf(best?.parts ?? []),
    evidence,
    alternatives: unique([...globsOf(named), ...languages])
      .filter((glob) => !globs.includes(glob))
      .slice(0, MAX_ALTERNATIVES),
    folders: unique([...(best?.parts ?? []), ...parts, ...named].flatMap(({ folder }) => folder ?? [])).slice(
      0,
      MAX_ALTERNATIVES,
    ),
    confidence: (best?.confidence ?? 0) * (parts.some(isWhole) || best?.isLastResort ? 0.8 : 1),
  };
}

const globsOf = (parts: readonly ProjectArea[]): string[] => unique(parts.map(({ glob }) => glob));

/** The section that the text is, if it starts with a heading and holds no more than that section. */
function ownSection(document: Document, span: Span): Section | undefined {
  const sections = document.sections();
  const section = sections[countLeading(sections, ({ start }) => start < span.start)];
  if (!section || !contains(span, section.heading) || span.end > section.end + 1) return undefined;
  return leavesWithin(document, { start: span.start, end: section.start }).length === 0 ? section : undefined;
}

const leavesWithin = (document: Document, span: Span): Block[] =>
  startingIn(document.allBlocks(), span).filter(({ kind }) => kind === "paragraph" || kind === "code");
