/** Files that are plainly meant to load, and cannot. */
import { unique, uniqueBy } from "../base/collections";
import { derived } from "../base/memo";
import { basename, dirname, extname, isInside, join, relative, resolve } from "../base/paths";
import { MANIFESTS } from "../ecosystems";
import { LOCAL_FILE, RULES_FOLDER } from "../loading/locations";
import { intendedPathOf } from "../loading/misnamed";
import { rulePathsOf } from "../loading/rule-paths";
import { SKILL_FILE } from "../loading/skills";
import type { FileIndex } from "../project/file-index";
import { CODE_EXTENSIONS } from "../project/file-names";
import { isInView, shouldExist } from "../project/project";
import { memoryFoldersAt, type Inventory, type Slot } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { documentOf, type Document } from "../syntax/document";
import { filesUnder } from "../workspace/files-under";
import { fromNative } from "../workspace/platform";
import { textOf, type Layout, type Workspace } from "../workspace/workspace";

const NEAR_NAME = /(?:^|\/)(?:\.claude\/(?:rules?(?:\/|\.md$)|skills?\/)|\.?claude[^/]*$|agents\.md$)/i;
const PAGES_FOLDER =
  /(?:^|\/)(?:docs?|documentation|content|pages|posts|blog|wiki|guides?|prompts|templates?|fixtures|\.[^/]+)(?:\/|$)/i;

export interface Misnamed {
  readonly path: string;
  /** The name under which it would load. */
  readonly intended: string;
}

export function findMisnamed(snapshot: Snapshot, inventory: Inventory): Misnamed[] {
  const { workspace, root, index } = snapshot;
  const paths = unique([...nearMissesOf(index).map((file) => join(root, file)), ...ownNearMisses(snapshot.base)]);
  return paths.flatMap((path) => {
    const intended = intendedPathOf(path);
    if (intended === undefined || workspace.kindOf(path) !== "file") return [];
    const isMeant =
      !loadsAnotherWay(workspace, inventory, path) && isMeantToLoad(snapshot, inventory, { path, intended });
    return isMeant ? { path, intended } : [];
  });
}

const nearMissesOf = derived((index: FileIndex) =>
  index.files.filter((file) => NEAR_NAME.test(file) && intendedPathOf(`/${file}`) !== undefined),
);

/** The index has neither what git ignores, which a personal file should be, nor the user's own folder. */
const ownNearMisses = derived(({ workspace, root, loader }: Snapshot): string[] => {
  const configDir = loader.folders.personal?.configDir;
  const inFolder = (folder: string) => workspace.list(folder).map((name) => join(folder, name));
  if (configDir === undefined) return inFolder(root).filter((path) => intendedPathOf(path)?.endsWith(LOCAL_FILE));
  const paths = [...inFolder(root), ...inFolder(configDir), ...filesUnder(workspace, join(configDir, "rules"))];
  return paths.filter((path) => NEAR_NAME.test(path));
});

/** By an import or through a link. A disk that ignores letter case does not count, since Linux does not. */
function loadsAnotherWay(workspace: Workspace, { files, entriesAt, slots }: Inventory, path: string): boolean {
  const real = workspace.realPath(path) ?? path;
  const isLinkToIt = (slot: Slot) =>
    workspace.readLink(slot.path) !== undefined && workspace.realPath(slot.path) === real;
  return real === path
    ? entriesAt.get(real)?.some(({ via }) => via) === true || slots.some(isLinkToIt)
    : files.has(real);
}

function isMeantToLoad(
  { workspace, root, loader }: Snapshot,
  inventory: Inventory,
  { path, intended }: Misnamed,
): boolean {
  const folder = dirname(path);
  const hasTwin = (workspace.realPath(intended) ?? path) !== path;
  if (basename(intended) === SKILL_FILE) {
    // Other pages among the skills are their notes, and a skill's own folder may hold any file.
    const isInSkill = workspace.kindOf(join(dirname(folder), SKILL_FILE)) !== undefined;
    const file = workspace.read(path);
    return !hasTwin && !isInSkill && "text" in file && documentOf(file).frontmatter?.fields.has("description") === true;
  }
  if (intended.includes(`/${RULES_FOLDER}/`)) {
    if (extname(path) !== ".txt") return !hasTwin;
    // A text file among rules may be data that one of them names.
    const isNamed = [...inventory.files.values()].some(({ document }) => document.text.includes(basename(path)));
    return !hasTwin && !isNamed && basename(folder) === "rules";
  }
  if (hasTwin && textOf(workspace, intended) === textOf(workspace, path)) return false;
  const names = workspace.list(folder);
  // Under its right name, AGENTS.md would not load beside a CLAUDE.md either.
  if (basename(intended) === "AGENTS.md")
    return folder === root && !hasTwin && loader.atLaunch().claudeFiles.length === 0;
  if (folder === root || basename(dirname(intended)) === ".claude" || basename(intended) !== "CLAUDE.md") return true;
  if (PAGES_FOLDER.test(relative(root, folder))) return false;
  const pages = names.filter((name) => /\.mdx?$/i.test(name) && !/^(?:readme|changelog)/i.test(name));
  const isAboutCodeOfThatName = names.some((name) => CODE_EXTENSIONS.has(extname(name)) && /^claude/i.test(name));
  return (
    names.some((name) => MANIFESTS.includes(name)) ||
    (pages.length === 1 && !isAboutCodeOfThatName && names.some((name) => CODE_EXTENSIONS.has(extname(name))))
  );
}

export interface BrokenLink {
  readonly path: string;
  /** As it is written. */
  readonly link: string;
  readonly target: string;
}

/** Links to rules and to folders of rules count too. */
export function findDanglingLinks(snapshot: Snapshot, { slots }: Inventory): BrokenLink[] {
  const { workspace } = snapshot;
  const links = [
    ...slots.flatMap(({ path }) => danglingLinkAt(workspace, path) ?? []),
    ...rulesFoldersOf(snapshot).flatMap((folder) => danglingFoldersAt(workspace, folder)),
  ];
  return uniqueBy(links, ({ path }) => path).filter(({ target }) => shouldExist(snapshot.project, target));
}

function danglingLinkAt(layout: Layout, path: string): BrokenLink | undefined {
  const link = layout.kindOf(path) ? undefined : layout.readLink(path);
  if (link === undefined) return undefined;
  const folder = layout.realPath(dirname(path)) ?? dirname(path);
  return { path: join(folder, basename(path)), link, target: resolve(folder, fromNative(layout.platform.os, link)) };
}

/** The rules folder itself, and the names in it that look like folders. */
function danglingFoldersAt(layout: Layout, rulesFolder: string): BrokenLink[] {
  const inside = layout.list(rulesFolder).filter((name) => extname(name) === "");
  const paths = [rulesFolder, ...inside.map((name) => join(rulesFolder, name))];
  return paths.flatMap((path) => danglingLinkAt(layout, path) ?? []);
}

/** A scoped rule loads on demand, and then not even approval lets Claude Code leave the launch folder. Gives the links. */
export function findScopedRulesFromOutside(snapshot: Snapshot, { slots, files }: Inventory): string[] {
  const { workspace, root } = snapshot;
  return slots.flatMap(({ path, kind }) => {
    const rule = kind === "rule" && isInside(root, path) ? files.get(workspace.realPath(path) ?? path) : undefined;
    if (!rule || isInside(root, rule.path) || !isInView(snapshot.project, rule.path)) return [];
    return rule.entries.length === 0 && rulePathsOf(rule.document) ? path : [];
  });
}

/** Where git may not make symlinks, it writes a file that holds only the link's target. */
export function targetOfLinkAsText(
  snapshot: Snapshot,
  path: string,
  { text }: Pick<Document, "text">,
): string | undefined {
  const link = text.length < 300 ? text.trim() : "";
  if (!/^[^@\n]*(?:\/[^\n]*|\.md)$/.test(link)) return undefined;
  const target = resolve(dirname(path), link);
  return target !== path && isInView(snapshot.project, target) && snapshot.workspace.kindOf(target)
    ? target
    : undefined;
}

export const rulesFoldersOf = ({ root, index }: Snapshot): string[] =>
  memoryFoldersAt(index, root).map((folder) => join(folder, RULES_FOLDER));
