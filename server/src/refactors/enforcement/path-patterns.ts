/** Turns a path as a rule writes it into the .gitignore-like patterns of a permission rule. */
import { isInside, join, relative } from "../../base/paths";
import { escapeForGitIgnore } from "../../edits/git-ignore";
import { expandBraces } from "../../loading/braces";
import { isIgnored } from "../../project/path-excuses";
import { resolvePath } from "../../project/resolve-path";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { isPath } from "../../syntax/path-spelling";

/** Past this many, a pattern for the name at any depth says it better. */
const MAX_PLACES = 5;
const MAX_EXPANSIONS = 50;

/**
 * `/x` starts from the launch folder, `//x` from the file system's root, and `x` matches at any depth.
 * None for a plain word that names nothing.
 */
export function pathPatterns(written: string, file: MemoryFile, snapshot: Snapshot): string[] {
  return (expandBraces(written, MAX_EXPANSIONS) ?? [written]).flatMap((path) => patternsOf(path, file, snapshot));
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
    const rest = path.slice(named.length) || (isFolder ? "**" : "");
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
  if (!found && !isPath(path)) return [];
  const isAnywhere = found !== undefined || !/^\.?\/|\/./.test(path);
  return [`${anchored(base, snapshot)}/${isAnywhere ? "**/" : ""}${glob.replace(/^\//, "")}`];
}

/** Empty for the launch folder itself. */
export function anchored(path: string, { loader }: Snapshot): string {
  const { launchDir } = loader.folders;
  if (path === launchDir) return "";
  // On Windows, Claude Code spells C:/a as //c/a.
  const absolute = path.replace(/^([A-Z]):/, (_, drive: string) => `/${drive.toLowerCase()}`);
  return `/${escapeForGitIgnore(isInside(launchDir, path) ? relative(launchDir, path) : absolute)}`;
}
