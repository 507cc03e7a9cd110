/** Tells the path of a file from all else that follows an `@`: packages, aliases, decorators, handles and domains. */
import { basename, dirname, extname, foldersBetween, isInside, join } from "../../base/paths";
import { hasImportableExtension } from "../../loading/extensions";
import type { Project } from "../../project/project";
import { isDocument, isExplicit } from "../../syntax/path-spelling";
import { textOf } from "../../workspace/workspace";

const DATA = /^\.(?:json|ya?ml|toml|ini|csv|xml|sql|prisma)$/i;
/** These end the names of packages, and paths inside packages and aliases. */
const MODULE = /^\.(?:[cm]?[jt]sx?|json|s?css|sass|less|vue|svelte|astro)$/i;
const ANDROID_RESOURCE = /^(?:anim|color|drawable|font|layout|menu|mipmap|navigation|raw|xml)\/\w+\.xml$/;
const PLACEHOLDER =
  /[<>{}$*…|]|\.\.\.|\[[^\]]*\]\.md$|(?:^|\/)(?:path\/to\/|(?:file-?name|file|xxx+|foo)\.\w+$)|NNN|YYYY|XXX/;
const SCOPE_SOURCES = ["package.json", "tsconfig.json", "tsconfig.base.json", "jsconfig.json"];

export function looksLikeFile(project: Project, importer: string, path: string, isAlone: boolean): boolean {
  if (PLACEHOLDER.test(path) || path.includes("://") || /[(:=]/.test(basename(path))) return false;
  if (isExplicit(path)) return true;
  const extension = extname(path);
  // `@/x` is the commonest alias, so only a document counts as an absolute path.
  if (path.startsWith("/")) return isDocument(path);
  if (isDeclaredScope(project, importer, path)) return false;
  if (isDocument(path)) return true;
  if (path.startsWith(".")) return path.includes("/") || isAlone;
  const startsAtFolder = () =>
    foldersAbove(project, importer).some((folder) => project.workspace.kindOf(join(folder, path.split("/")[0] ?? "")));
  if (extension === "") return isAlone && path.includes("/") && startsAtFolder();
  if (!hasImportableExtension(path) && !DATA.test(extension)) return false;
  if (!path.includes("/")) {
    return (
      DATA.test(extension) || project.index.filesNamed(path).length > 0 || (isAlone && /^\.(?:ts|py)$/.test(extension))
    );
  }
  return startsAtFolder() || !(MODULE.test(extension) || ANDROID_RESOURCE.test(path));
}

/** Whether a manifest near the importer knows the path's first name as an npm scope or an alias. */
export function isDeclaredScope(project: Project, importer: string, path: string): boolean {
  const scope = /^[\w-]+\//.exec(path)?.[0];
  if (scope === undefined || (isDocument(path) && project.index.hasFolder(scope.slice(0, -1)))) return false;
  return foldersAbove(project, importer).some((folder) =>
    SCOPE_SOURCES.some((name) => textOf(project.workspace, join(folder, name))?.includes(`"@${scope}`)),
  );
}

/** From the file's own folder up to the root: where its author may think that paths start. */
export function foldersAbove({ root }: Project, file: string): string[] {
  return isInside(root, file) ? foldersBetween(root, dirname(file)).reverse() : [dirname(file)];
}
