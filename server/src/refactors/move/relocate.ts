/** The one way in which text leaves a memory file for another. */
import { unique } from "../../base/collections";
import { lineBreakOf } from "../../base/line-index";
import { basename, commonFolder, dirname, join, relative } from "../../base/paths";
import { startingIn } from "../../base/span";
import { Refused } from "../../edits/plan";
import { rebased } from "../../edits/rebase";
import { importTarget } from "../../loading/import-target";
import { AGENTS_FILES } from "../../loading/locations";
import { SKILL_FILE } from "../../loading/skills";
import { resolveImport } from "../../semantics/imports/import-graph";
import type { MemoryFile } from "../../snapshot/memory-files";
import { Snapshot } from "../../snapshot/snapshot";
import { parseDocument, type Document } from "../../syntax/document";
import { keepAgentsLoaded } from "./agents-md";
import { withArrival } from "./arrival";
import { compose, frameOf, partsOf } from "./compose";
import { requireUsable, type Destination } from "./destination";
import type { Draft } from "./draft";
import { redirectLinks, withFileSuppressions } from "./followers";
import type { Origin } from "./origin";
import { outlineOf, type Piece } from "./outline";
import { deletionOf, passageOf, remainderOf, type Passage } from "./passage";
import { partsWithPointers, withPointers, type PlacedPointer } from "./pointers";
import { noLongerLoading, requireOnDemand, tryLoading, type Intent } from "./trial";

export interface Move {
  readonly pieces: readonly Piece[];
  /** Undefined if the text is to be deleted. */
  readonly to?: Destination;
  /** The pointers that stand where the text was. Without any, the destination's own stands at the end. */
  readonly pointers?: readonly PlacedPointer[];
}

/** Makes the moves in the draft, and tries them. Throws `Refused`. */
export function relocate(draft: Draft, origin: Origin, moves: readonly Move[]): void {
  const { file } = origin;
  const passages = moves.map(({ pieces, to }) => {
    const passage = (to ? passageOf : deletionOf)(file.document, pieces);
    if (passage.cut.size === 0) throw new Refused("There is no text here to move.");
    if (!to) {
      const imports = passage.carried.flatMap((piece) => startingIn(file.document.imports(), piece));
      const targets = imports.map((found) => resolveImport(draft.before.workspace, file.path, found));
      return { ...passage, text: "", imports: targets, to };
    }
    const text = textOfPieces(file.document, passage.carried);
    // In a file that has other text, a suppression would silence that too.
    const isAlone = !to.kind && draft.read(to.path) === undefined;
    deliver(draft, file.path, isAlone ? withFileSuppressions(file.document, text) : text, to);
    return { ...passage, text, imports: importedFiles(draft, file.path, text), to };
  });
  const inPlace = moves.flatMap(({ pointers = [] }) => pointers);
  const pages = moves.flatMap(({ to, pointers = [] }) => (to?.pointer && pointers.length === 0 ? to : []));
  const atEnd = unique(pages.flatMap(({ pointer }) => pointer ?? []));
  cutFrom(draft, file, passages, { keepsFile: inPlace.length + atEnd.length > 0, pointers: inPlace });
  if (pages.length > 0) {
    const folder = relative(dirname(file.path), pages.map(({ path }) => dirname(path)).reduce(commonFolder)) || ".";
    draft.write(file.path, withPointers(draft.read(file.path) ?? "", file.document, atEnd, folder));
  }
  // For a teammate, a link into a personal file leads nowhere.
  const isLinkable = (to: Destination) => to.audience !== "personal" || origin.audience !== "team";
  const arrivals = passages.flatMap(({ to, text }) =>
    to && isLinkable(to) ? { path: draft.real(to.path), text } : [],
  );
  redirectLinks(draft, file.path, arrivals);

  const importsTo = (test: (to: Destination) => boolean) =>
    unique(passages.flatMap(({ to, imports }) => (to && test(to) ? imports : [])));
  const deleted = unique(passages.flatMap(({ to, imports }) => (to ? [] : imports)));
  // A skill brings the files that SKILL.md itself names. Nothing follows an import in a page, or one in those files.
  const released = importsTo(({ kind, path }) => kind === "skill" && basename(path) === SKILL_FILE);
  const destinations = moves.flatMap(({ to }) => (to && !to.kind ? to : []));
  const [carried, unimported] = [importsTo(({ kind }) => !kind), importsTo(({ kind }) => !!kind)];
  settle(draft, file, destinations, { carried, released: [...released, ...deleted], unimported });
  const stopping = (paths: readonly string[]) =>
    paths.length > 0 ? noLongerLoading(draft.before, draft.after(), paths).map((path) => draft.name(path)) : [];
  for (const name of stopping(released))
    draft.warn(`The text imports ${name}, which Claude will now get only when it uses the skill.`);
  for (const name of stopping(deleted))
    draft.warn(`The deleted text imports ${name}, which will stop loading with it.`);
}

/** The last step of a move: keeps AGENTS.md as it was, and asks the loader about the outcome. Throws `Refused`. */
export function settle(
  draft: Draft,
  source: MemoryFile,
  destinations: readonly Destination[],
  imports: Pick<Intent, "carried" | "released" | "unimported"> = {},
): void {
  const paths = destinations.map(({ path }) => path);
  const free = keepAgentsLoaded(draft, paths, source);
  const after = draft.after();
  tryLoading(draft.before, after, { destinations: paths.map((path) => draft.real(path)), free, ...imports });
  for (const { path, onDemand } of destinations) {
    if (onDemand) requireOnDemand(after, path, onDemand.folder, onDemand.isScoped);
  }
}

/** As a document of its own. */
export function textOfPieces(document: Document, pieces: readonly Piece[]): string {
  const lineBreak = lineBreakOf(document.text);
  return compose(partsOf(document, pieces), { opening: "", closing: lineBreak, lineBreak });
}

/** Adds text from one file to another. */
export function deliver(draft: Draft, from: string, text: string, to: Destination): void {
  requireUsable(draft.before, from, to);
  const real = draft.real(to.path);
  // What a skill names with `@` is looked for from the launch folder.
  const importer = to.kind === "skill" ? join(draft.before.loader.folders.launchDir, basename(real)) : real;
  const arriving = rebased(draft.before, text, from, real, importer);
  const opening = draft.read(to.path) ?? (to.frontmatter ?? "").replaceAll("\n", lineBreakOf(text));
  draft.write(to.path, withArrival(opening, to.adapt?.(arriving) ?? arriving));
  if (to.audience === "personal") draft.keepOutOfGit(real);
}

/** A rule that is left with no text is deleted, unless something else leads to it. */
export function cutFrom(
  draft: Draft,
  file: MemoryFile,
  passages: readonly Passage[],
  { keepsFile = false, pointers = [] }: { keepsFile?: boolean; pointers?: readonly PlacedPointer[] } = {},
): void {
  const { path, document } = file;
  const remainder = remainderOf(document, passages);
  if (remainder.length === 0 && !keepsFile && isOnlyRule(draft, file)) return draft.write(path, null);
  if (remainder.length === outlineOf(document).length) return;
  draft.write(
    path,
    compose(partsWithPointers(document, remainder, pointers), frameOf(document, lineBreakOf(document.text))),
  );
}

/** Whether a file is a rule that nothing imports or links to, so that it can go once it is empty. */
export const isOnlyRule = (draft: Draft, { path, kind, entries }: MemoryFile): boolean =>
  kind === "rule" &&
  entries.every(({ via }) => !via) &&
  draft.before.inventory().slots.every((slot) => slot.path === path || draft.real(slot.path) !== path);

/** The path is real. */
export const isForOtherTools = ({ inventory, workspace }: Snapshot, path: string): boolean =>
  basename(path) === AGENTS_FILES[0] ||
  inventory().slots.some((slot) => slot.kind === "agents" && workspace.realPath(slot.path) === path);

export function importedFiles(draft: Draft, from: string, text: string): string[] {
  const { platform } = draft.before.workspace;
  return parseDocument(text)
    .imports()
    .map(({ path }) => draft.real(importTarget(platform, from, path)));
}
