/** Turns a path as a rule writes it into the .gitignore-like patterns of a permission rule. */
import { isInside, join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { escapeForGitIgnore } from "../../edits/git-ignore";
import { Refused } from "../../edits/plan";
import { expandBraces } from "../../loading/braces";
import { sampleOf } from "../../loading/glob-parts";
import { anchor } from "../../loading/permissions";
import { isIgnored } from "../../project/path-excuses";
import { resolvePath } from "../../project/resolve-path";
import { SLOT } from "../../prose/bans";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { isExtension, isPath } from "../../syntax/path-spelling";
import type { Rule } from "./rules-at";

/** Past this many, a pattern for the name at any depth says it better. */
const MAX_PLACES = 5;
const MAX_EXPANSIONS = 50;

/**
 * `/x` starts from the launch folder, `//x` from the file system's root, and `x` matches at any depth.
 * None for a plain word that names nothing.
 */
export function pathPatterns(written: string, file: MemoryFile, snapshot: Snapshot): string[] {
  const glob = written.replace(new RegExp(SLOT, "g"), "*");
  return (expandBraces(glob, MAX_EXPANSIONS) ?? [glob]).flatMap((path) => patternsOf(path, file, snapshot));
}

/** Throws `Refused` for a path that names nothing. */
export const patternsOfPaths = (
  { paths, file, isTyped }: Pick<Rule<"protected-path">, "paths" | "file" | "isTyped">,
  snapshot: Snapshot,
): string[] =>
  paths.flatMap((path) => {
    const found = isTyped ? patternsOfGlob(path, file, snapshot) : pathPatterns(path, file, snapshot);
    if (found.length === 0) throw new Refused(`${code(path)} names no file or folder.`);
    return found;
  });

/** A glob with no slash matches at any depth, and a folder stands for all that is in it. */
function patternsOfGlob(typed: string, file: MemoryFile, snapshot: Snapshot): string[] {
  if (/^!|(?:^|\/)\.\.(?:\/|$)/.test(typed)) throw new Refused(`${code(typed)} is no glob for files of the project.`);
  if (file.scope === "user" || typed.startsWith("~/")) return pathPatterns(typed, file, snapshot);
  return (expandBraces(typed, MAX_EXPANSIONS) ?? [typed]).map((glob) => {
    const bare = glob.replace(/^\.?\/|\/$/g, "");
    const isFolder = glob.endsWith("/") || snapshot.workspace.kindOf(join(snapshot.root, bare)) === "folder";
    const isAnywhere = !glob.includes("/") && glob.includes("*") && glob !== "**";
    return `${anchored(snapshot.root, snapshot)}/${isAnywhere ? "**/" : ""}${bare}${isFolder ? "/**" : ""}`;
  });
}

function patternsOf(path: string, file: MemoryFile, snapshot: Snapshot): string[] {
  const { root, index, workspace } = snapshot;
  const glob = path.replace(/^\.\//, "").replace(/[[\]]/g, "\\$&").replace(/\/$/, "/**");
  if (path.startsWith("~/")) return [glob];
  // The user's own rules are about every project, so this one's files say nothing of them.
  if (file.scope === "user" || file.scope === "managed") return [path.startsWith("/") ? `/${glob}` : glob];

  const wildcard = path.indexOf("*");
  const named = wildcard < 0 ? path : path.slice(0, path.lastIndexOf("/", wildcard) + 1);
  const found = named === "" ? undefined : resolvePath(index, snapshot.inProject(file.path) ?? "", { path: named });
  const base = isInside(root, file.folder) ? file.folder : root;
  const below = (place: string, isFolder: boolean) => {
    const rest = path.slice(named.length).replace(/\/$/, "/**") || (isFolder ? "**" : "");
    return anchored(place, snapshot) + (rest && `/${rest}`);
  };
  // A tracked `vendor/dist/` is only a namesake of the `dist/` that git ignores.
  const mayBeNamesake =
    found?.via === "ending" &&
    [base, root].some((folder) => isIgnored(snapshot.project, relative(root, join(folder, named))));
  if (found && !mayBeNamesake && found.targets.length <= MAX_PLACES) {
    return found.targets.map((target) => below(join(root, target), found.kind === "folder"));
  }
  // The index lacks what git ignores, such as `dist/` and `.env`.
  const places =
    named === "" ? [] : [join(base, named), join(root, named), ...(named.startsWith("/") ? [join("/", named)] : [])];
  const onDisk = places.find((place) => workspace.kindOf(place));
  if (onDisk !== undefined) return [below(onDisk, workspace.kindOf(onDisk) === "folder")];
  if (!found && !isPath(path.replaceAll(" ", ""))) return [];
  if (!found && isExtension(path)) return [`${anchored(base, snapshot)}/**/*${path}`];
  const isAnywhere = found !== undefined || !/^\.?\/|\/./.test(path);
  return [`${anchored(base, snapshot)}/${isAnywhere ? "**/" : ""}${glob.replace(/^\//, "")}`];
}

/** Empty for the launch folder itself. */
export function anchored(path: string, { loader }: Snapshot): string {
  const { launchDir } = loader.folders;
  if (path === launchDir) return "";
  return isInside(launchDir, path) ? `/${escapeForGitIgnore(relative(launchDir, path))}` : absolute(path);
}

/** On Windows, Claude Code spells C:/a as //c/a. */
const absolute = (path: string): string =>
  `/${escapeForGitIgnore(path.replace(/^([A-Z]):/, (_, drive: string) => `/${drive.toLowerCase()}`))}`;

/**
 * Claude Code reads personal settings from a subfolder too, and then starts a rule's path there. Rules that take a
 * file back with `!` must stay as they are.
 */
export function heldFromSubfolders(permissions: readonly string[], { loader }: Snapshot): readonly string[] {
  if (permissions.some((permission) => permission.includes("(!"))) return permissions;
  const folder = absolute(loader.folders.launchDir).replace(/(?<=..)\/$/, "");
  return permissions.map((permission) => permission.replace(/(?<=^(?:Read|Edit)\()(?=\/[^/])/, () => folder));
}

/** A path that a pattern matches. */
export function samplePathOf(specifier: string, { loader, workspace }: Snapshot): string {
  const { launchDir } = loader.folders;
  const { base, pattern } = anchor(specifier, { launchDir, project: launchDir, home: workspace.platform.home });
  return join(base, sampleOf(pattern));
}
