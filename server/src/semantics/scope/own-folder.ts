/** The one folder that a whole file is about. It is a reading of the file's place and words, and so only ever a proposal. */
import { only, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, extname, isInside } from "../../base/paths";
import { parentOf, type ProjectPath } from "../../base/project-paths";
import { contains, type Span } from "../../base/span";
import { code, counted } from "../../base/wording";
import { rulePathsOf } from "../../loading/rule-paths";
import { CODE_EXTENSIONS } from "../../project/file-names";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { folderGlob } from "../globs/literal-glob";
import { cluesWithin, type Clue } from "./clues";
import { LIBRARY_FOLDER } from "./file-kinds";
import { folderOf } from "./reach";
import { PLAUSIBLE } from "./guesses";
import { proposeScope, type ScopeProposal } from "./scope-proposal";

export interface OwnFolder {
  /** It lies below the folder that the file loads for now. */
  readonly folder: ProjectPath;
  /** The glob for its files, in a rule beside the file that loads this one. */
  readonly glob: string;
  readonly evidence: string;
}

/** No work on code opens a file in these, so nothing there would load when it is needed. */
const NO_SOURCES = /(?:^|\/)(?:\.[^/]*|docs?|documentation|wiki)(?:\/|$)/i;
/** With so many paths, and none in its own folder, a document is about something else. */
const MIN_PATHS_ELSEWHERE = 3;
const MIN_WORD_LENGTH = 3;

/** Searches no sources, so a check may ask for it. */
export const ownFolderOf = (snapshot: Snapshot, file: MemoryFile): OwnFolder | undefined => ownFolders(snapshot)(file);

const ownFolders = derived((snapshot: Snapshot) =>
  derived((file: MemoryFile): OwnFolder | undefined => {
    const [entry] = file.entries;
    const [path, base] = [snapshot.inProject(file.path), entry && snapshot.inProject(folderOf(snapshot, entry))];
    if (path === undefined || base === undefined || file.document.limit()) return undefined;
    const clues = cluesWithin(file.document, snapshot.index, path, { start: 0, end: file.document.text.length });
    const found = file.kind === "rule" ? namedByRule(file, clues) : entry?.via && aroundDocument(snapshot, file, clues);
    const prefix = base === "" ? "" : `${base}/`;
    if (!found?.folder.startsWith(prefix)) return undefined;
    return { ...found, glob: folderGlob(snapshot.index, base, found.folder.slice(prefix.length)) };
  }),
);

type FolderEvidence = Omit<OwnFolder, "glob">;

function aroundDocument(snapshot: Snapshot, file: MemoryFile, clues: readonly Clue[]): FolderEvidence | undefined {
  const folder = snapshot.inProject(file.folder);
  if (!folder || NO_SOURCES.test(folder)) return undefined;
  const files = snapshot.index.filesUnder(folder);
  const sources = files.filter((path) => CODE_EXTENSIONS.has(extname(path))).length;
  // A folder of pages with a script among them is documentation, whatever its name.
  if (sources === 0 || sources * 2 < files.filter((path) => extname(path) === ".md").length) return undefined;
  const paths = pathsAmong(clues);
  const inside = paths.filter((path) => isInside(folder, path)).length;
  const isNamedForIt =
    file.kind !== "imported" || /^README\b/i.test(basename(file.path)) || isTitledAfter(file, folder);
  if (inside === 0 && paths.length >= MIN_PATHS_ELSEWHERE && !isNamedForIt) return undefined;
  const share = paths.length > 0 ? `, which holds ${inside} of the ${counted(paths.length, "path")} that it names` : "";
  return { folder, evidence: `it is stored with ${counted(sources, "source file")} in ${code(`${folder}/`)}${share}` };
}

/** The title must name the folder, or agree with the one that the first paragraph names. */
function namedByRule(file: MemoryFile, clues: readonly Clue[]): FolderEvidence | undefined {
  const { document } = file;
  if (rulePathsOf(document)) return undefined;
  const [first, second] = document.blocks();
  const [title, opening] = first?.kind === "heading" ? [first, second] : [undefined, first];
  const folderIn = (span?: Span) =>
    only(pathsAmong(clues.filter(({ kind, block }) => kind === "folder" && !!span && contains(span, block))));
  const inTitle = document.sections().filter(({ parent }) => !parent).length === 1 ? folderIn(title) : undefined;
  const inOpening = opening?.kind === "paragraph" ? folderIn(opening) : undefined;
  const folder = inTitle ?? (inOpening !== undefined && isTitledAfter(file, inOpening) ? inOpening : undefined);
  if (!folder || LIBRARY_FOLDER.test(folder) || clues.some(({ kind }) => kind === "glob")) return undefined;
  const paths = pathsAmong(clues);
  if (paths.filter((path) => isInside(folder, path)).length * 2 <= paths.length) return undefined;
  return { folder, evidence: `its ${inTitle ? "title" : "first paragraph"} names ${code(`${folder}/`)}` };
}

const pathsAmong = (clues: readonly Clue[]): string[] =>
  unique(clues.flatMap(({ kind, path }) => (kind === "glob" ? [] : path)));

/** Whether the file's name or its title has a word of the folder's name, or of its parent's. */
function isTitledAfter({ path, document }: MemoryFile, folder: string): boolean {
  const titled = new Set(stemsIn(`${basename(path)} ${document.sections()[0]?.title ?? ""}`));
  return stemsIn(`${basename(parentOf(folder))} ${basename(folder)}`).some((stem) => titled.has(stem));
}

const stemsIn = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [])
    .filter(({ length }) => length >= MIN_WORD_LENGTH)
    .map((word) => word.toLowerCase().replace(/s$/, ""));

/** As `proposeScope`, but text from a file that is about one folder gets that folder, wherever its names are used. */
export function proposeScopeWithinOwnFolder(snapshot: Snapshot, file: MemoryFile, span: Span): ScopeProposal {
  const proposal = proposeScope(snapshot, file, span);
  const own = ownFolderOf(snapshot, file);
  if (!own) return proposal;
  return {
    ...proposal,
    globs: [own.glob],
    subject: [own.glob],
    evidence: [`the whole file is about one folder: ${own.evidence}`],
    alternatives: unique([...proposal.globs, ...proposal.alternatives]).filter((glob) => glob !== own.glob),
    folders: unique([own.folder, ...proposal.folders]),
    confidence: Math.max(proposal.confidence, PLAUSIBLE),
  };
}
