/** The memory files of a project, and every way in which each of them loads. */
import { compareText, concatenated, groupBy, unique } from "../base/collections";
import { derived } from "../base/memo";
import { dirname, extname, isInside, join, relative, type AbsolutePath } from "../base/paths";
import type { Entry, Refusal } from "../loading/entry";
import type { Loader } from "../loading/loader";
import {
  AGENTS_FILES,
  CLAUDE_FILES,
  LOCAL_FILE,
  MANAGED_SETTING_PATH,
  MEMORY_INDEX,
  roleOf,
  RULES_FOLDER,
  type Role,
  type Scope,
} from "../loading/locations";
import type { FileIndex } from "../project/file-index";
import { ownerOf, type Owner } from "../project/ownership";
import type { Project } from "../project/project";
import { documentOf, type Document } from "../syntax/document";
import { filesUnder } from "../workspace/files-under";
import { isTaken, type Layout } from "../workspace/workspace";

/**
 * The kinds of text that never load as memory, and are checked all the same. A `skill` may be one of its own pages, a `page` is
 * one that a memory file links to, a `record` is such a page about the past, and `instructions` are another agent's.
 */
const RELATED_KINDS = ["skill", "command", "agent", "page", "record", "instructions"] as const;

export type RelatedKind = (typeof RELATED_KINDS)[number];

export const isRelated = (file: MemoryFile): file is MemoryFile & { readonly kind: RelatedKind } =>
  RELATED_KINDS.some((kind) => kind === file.kind);

export interface MemoryFile {
  /** Real: a file and its symlinks are one file. */
  readonly path: AbsolutePath;
  /** `imported` is a Markdown file that is a memory file for no other reason. */
  readonly kind: Role["kind"] | "memory-index" | "memory-topic" | "imported" | RelatedKind;
  readonly scope: Scope;
  /** The user's own files, which lie outside the project, count as the project's. */
  readonly owner: Owner;
  /** The folder that it is about, from which a rule's globs start. */
  readonly folder: AbsolutePath;
  readonly document: Document;
  /** Each way in which it loads, the launch first. Empty if it never does. */
  readonly entries: readonly Entry[];
}

/** A path at which Claude Code would look for a file. It may be a symlink, and it may not be readable. */
export interface Slot {
  readonly path: AbsolutePath;
  readonly kind: MemoryFile["kind"];
  readonly scope: Scope;
  readonly folder: AbsolutePath;
}

export interface Inventory {
  /** By real path, in its order. */
  readonly files: ReadonlyMap<string, MemoryFile>;
  readonly slots: readonly Slot[];
  /** Everything that can load, whatever its type: the launch first, then each trigger. */
  readonly entries: readonly Entry[];
  /** The same by real path. */
  readonly entriesAt: ReadonlyMap<string, readonly Entry[]>;
  /** Some of these load by another way. */
  readonly refusals: readonly Refusal[];
}

export function takeInventory(loader: Loader, { workspace, root, index }: Project): Inventory {
  const { folders } = loader;
  const memoryFolders = memoryFoldersAt(index, root);
  const nested = memoryFolders.filter((folder) => folder !== folders.launchDir && isInside(folders.launchDir, folder));
  const onDemand = [loader.offered([]), ...nested.map((folder) => loader.offeredIn(folder))];
  const entries = concatenated([
    loader.atLaunch().entries,
    ...onDemand.map(({ entries, agents }) => [...entries, ...agents]),
  ]);
  const searched = unique([...folders.ancestors, ...memoryFolders]);
  const slots = concatenated([personalSlots(loader), ...searched.map((folder) => slotsIn(workspace, folder))]);

  const entriesAt = groupBy(entries, ({ realPath }) => realPath);
  const files = new Map<string, MemoryFile>();
  const add = (path: string, { kind, scope, folder }: Omit<Slot, "path">) => {
    if (files.has(path)) return;
    const file = workspace.read(path);
    if ("problem" in file) return;
    const owner = ownerOf(isInside(root, path) ? relative(root, path) : "");
    files.set(path, {
      path,
      kind,
      scope,
      owner,
      folder,
      document: documentOf(file),
      entries: entriesAt.get(path) ?? [],
    });
  };
  // A file's own name says more about it than the name of a link to it.
  for (const slot of slots) if (workspace.realPath(slot.path) === slot.path) add(slot.path, slot);
  for (const slot of slots) add(workspace.realPath(slot.path) ?? slot.path, slot);
  for (const { realPath, scope, via } of entries) {
    if (files.has(realPath) || realPath === MANAGED_SETTING_PATH || (via && extname(realPath).toLowerCase() !== ".md"))
      continue;
    add(realPath, { scope, ...(roleOf(realPath) ?? { kind: "imported", folder: dirname(realPath) }) });
  }
  return {
    files: new Map([...files].sort(([a], [b]) => compareText(a, b))),
    slots,
    entries,
    entriesAt,
    refusals: concatenated([loader.atLaunch(), ...onDemand].map(({ refusals }) => refusals)),
  };
}

const IN_MEMORY_FOLDER = /(?:^|\/)(?:\.claude(?:\/|$)|(?:CLAUDE|CLAUDE\.local|AGENTS)\.md$)/;

/** The folders that hold a memory file or a `.claude`, relative to the root. */
export const memoryFoldersOf = derived((index: FileIndex): readonly string[] => {
  const folders = new Set([""]);
  for (const file of index.files) {
    const at = file.search(IN_MEMORY_FOLDER);
    if (at >= 0) folders.add(file.slice(0, at));
  }
  return [...folders];
});

export const memoryFoldersAt = (index: FileIndex, root: string): string[] =>
  memoryFoldersOf(index).map((folder) => join(root, folder));

export function slotsIn(layout: Layout, folder: string): Slot[] {
  const slots = slotsAbout(folder);
  const named = (...names: string[]) =>
    present(
      layout,
      names.map((name) => join(folder, name)),
    );
  return [
    ...slots(named(...CLAUDE_FILES), "claude-md", "project"),
    ...slots(named(LOCAL_FILE), "local", "local"),
    ...slots(named(...AGENTS_FILES), "agents", "project"),
    ...slots(markdownUnder(layout, join(folder, RULES_FOLDER)), "rule", "project"),
  ];
}

function personalSlots({ workspace, folders, autoMemory }: Loader): Slot[] {
  if (!folders.personal) return [];
  const { configDir, managedDir } = folders.personal;
  const slots = slotsAbout(folders.launchDir);
  const memories = autoMemory ? markdownUnder(workspace, autoMemory.folder) : [];
  const isIndex = (path: string) => autoMemory !== undefined && path === join(autoMemory.folder, MEMORY_INDEX);
  return [
    ...slots(present(workspace, [join(managedDir, "CLAUDE.md")]), "claude-md", "managed"),
    ...slots(markdownUnder(workspace, join(managedDir, RULES_FOLDER)), "rule", "managed"),
    ...slots(present(workspace, [join(configDir, "CLAUDE.md")]), "claude-md", "user"),
    ...slots(markdownUnder(workspace, join(configDir, "rules")), "rule", "user"),
    ...slots(memories.filter(isIndex), "memory-index", "auto-memory"),
    ...slots(
      memories.filter((path) => !isIndex(path)),
      "memory-topic",
      "auto-memory",
    ),
  ];
}

const slotsAbout =
  (folder: string) =>
  (paths: readonly string[], kind: Slot["kind"], scope: Scope): Slot[] =>
    paths.map((path) => ({ path, kind, scope, folder }));

const present = (layout: Layout, paths: string[]): string[] => paths.filter((path) => isTaken(layout, path));

const markdownUnder = (layout: Layout, folder: string): string[] =>
  filesUnder(layout, folder).filter((path) => path.endsWith(".md"));
