/** The reasons why a path that names no listed file may be right all the same. Paths are relative to the root. */
import { derived } from "../base/memo";
import { basename, extname, join } from "../base/paths";
import { below, foldersUpFrom } from "../base/project-paths";
import { textOf } from "../workspace/workspace";
import { foldName, type FileIndex } from "./file-index";
import {
  GENERATED_FOLDERS,
  OMITTED_EXTENSIONS,
  SOURCE_FOLDERS,
  TEMPLATE_SUFFIXES,
  UNCOMMITTED_FILE,
} from "./file-names";
import { dependenciesOf, packageKeyOf } from "./manifests";
import { packagesOf } from "./packages";
import type { PathKind } from "./path-kind";
import type { Project } from "./project";
import { resolvePath } from "./resolve-path";

/** More than this many share a name only by convention, and so tell nothing about one path. */
export const MAX_NAMESAKES = 20;

export function isIgnored({ gitIgnore, root }: Project, path: string): boolean {
  const absolute = join(root, path);
  // `data/*` leaves the folder itself unignored, and yet git cannot keep it.
  return gitIgnore.ignores(absolute) || (path !== "" && gitIgnore.ignores(join(absolute, "any")));
}

/** `firebase/auth` is an export of a package, `tokio/full` a feature of a crate, and `pkg/errors` a Go module. */
export function isInDependency(project: Project, folder: string, names: readonly string[]): boolean {
  const [first = "", second] = names;
  if (second === undefined) return false;
  if (
    dependenciesOf(project)
      .get(packageKeyOf(first))
      ?.some(({ name }) => name === first)
  )
    return true;
  if (
    extname(names.at(-1) ?? "") === "" &&
    packagesOf(project).some(({ manifest }) => manifest?.name === first && "exports" in manifest.fields)
  )
    return true;
  return foldersUpFrom(folder).some((above) => {
    const path = below(above, "go.mod") ?? "";
    return (
      project.index.has(path) && textOf(project.workspace, join(project.root, path))?.includes(`/${names.join("/")} v`)
    );
  });
}

export function isGenerated(missingNames: readonly string[], kind: PathKind): boolean {
  const folders = kind === "file" ? missingNames.slice(0, -1) : missingNames;
  return folders.some((name) => GENERATED_FOLDERS.has(name)) || UNCOMMITTED_FILE.test(missingNames.at(-1) ?? "");
}

/** A module without its extension, a TypeScript file as an import spells it, or a file that has a template. */
export function existsWithSuffix(index: FileIndex, file: string, path: string, kind: PathKind): boolean {
  if (kind === "folder") return false;
  const exists = (spelling: string) => resolvePath(index, file, { path: spelling }) !== undefined;
  const stem = path.slice(0, path.length - extname(path).length);
  // What follows the dot in `pkg/codec.Encode` is a symbol.
  if (kind === "unknown" && exists(stem)) return true;
  if (!stemsOf(index).has(stemOf(basename(path)))) return false;
  const spellings = TEMPLATE_SUFFIXES.flatMap((suffix) => [path + suffix, stem + suffix + extname(path)]);
  if (/^\.\.?\/.*\.[cm]?jsx?$/.test(path)) spellings.push(path.replace(/j(sx?)$/, "t$1"), `${stem}.tsx`);
  if (kind === "unknown")
    for (const extension of OMITTED_EXTENSIONS) spellings.push(path + extension, stem + extension);
  return spellings.some((spelling) => index.filesNamed(basename(spelling)).length > 0 && exists(spelling));
}

/** No suffix changes a name before its first dot. */
const stemOf = (name: string): string => foldName(name.replace(/\..*/s, ""));

const stemsOf = derived((index: FileIndex) => new Set(index.fileNames().map(stemOf)));

/** `billing/invoice.rs` may stand for `crates/shop-billing/src/invoice.rs`, and `shop/` for the root. */
export function isAbridged(index: FileIndex, names: readonly string[], kind: PathKind): boolean {
  const [first = "", ...rest] = names;
  const fromRoot = rest.join("/");
  if (rest.length > 1 && !SOURCE_FOLDERS.has(first) && (index.has(fromRoot) || index.hasFolder(fromRoot))) return true;
  const name = names.at(-1) ?? "";
  const namesakes = kind === "file" ? index.filesNamed(name) : index.foldersNamed(name);
  return namesakes.slice(0, MAX_NAMESAKES).some((path) => holdsInOrder(path, names));
}

export function holdsInOrder(path: string, names: readonly string[]): boolean {
  let at = 0;
  return names.every((name) => (at = path.indexOf(name, at) + 1) > 0);
}
