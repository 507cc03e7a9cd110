/** The files of which a user may ask why they do not load. */
import { derived } from "../../base/memo";
import { dirname, extname, join } from "../../base/paths";
import { spanOf } from "../../base/span";
import type { Refusal } from "../../loading/entry";
import { hasImportableExtension } from "../../loading/extensions";
import { importTarget } from "../../loading/import-target";
import { INTENDED_NAMES, intendedPathOf } from "../../loading/misnamed";
import type { FileIndex } from "../../project/file-index";
import { memoryFoldersOf } from "../../snapshot/memory-files";
import { documentOf } from "../../syntax/document";
import { isTaken, type Workspace } from "../../workspace/workspace";
import type { Cause, Viewpoint } from "./reasons";

const PLAIN_PATH = /^(?:\.\.?\/|~\/)/;
/** Code such as `@app.config` or `@org/next.js` ends in these too. */
const DOCUMENT_EXTENSIONS = new Set([
  ".md",
  ".mdx",
  ".mdc",
  ".markdown",
  ".txt",
  ".rst",
  ".json",
  ".yaml",
  ".yml",
  ".toml",
]);

/** False for an `@` word that is more likely an npm scope, a decorator or a handle. */
export function namesFile(workspace: Workspace, { path, via, reason }: Refusal): boolean {
  if (!via) return true;
  const written = via.import.path;
  if (reason === "not-a-file") return written.includes("/");
  if (isTaken(workspace, path)) return true;
  if (via.import.inSourceOnly || /[*<>{}$`]/.test(written)) return false;
  if (PLAIN_PATH.test(written) || DOCUMENT_EXTENSIONS.has(extname(path).toLowerCase())) return true;
  const hasFileName = written.includes("/") && extname(path) !== "" && hasImportableExtension(path);
  return hasFileName && workspace.kindOf(dirname(path)) === "folder";
}

/** By real path, the existing files that memory files import though they never load, each with one such import. */
export const unreachedImportsOf = derived((view: Viewpoint): ReadonlyMap<string, Cause> => {
  const { workspace } = view.loader;
  const found = new Map<string, Cause>();
  const idle = [...view.inventory().files.values()].filter(
    (file) => !file.entries.length && file.scope !== "auto-memory",
  );
  const importers = new Set(idle.map(({ path }) => path));
  // A set's iterator also visits what is added on the way.
  for (const path of importers) {
    const file = workspace.read(path);
    for (const written of "text" in file ? documentOf(file).imports() : []) {
      const target = workspace.realPath(importTarget(workspace.platform, path, written.path));
      if (target === undefined || target === path || found.has(target) || workspace.kindOf(target) !== "file") continue;
      found.set(target, { path, span: spanOf(written) });
      if (hasImportableExtension(target)) importers.add(target);
    }
  }
  return found;
});

/** Relative to the root. A page such as `docs/claude.md` is not among them. */
export const misnamedFilesOf = derived((index: FileIndex): readonly string[] => {
  const folders = memoryFoldersOf(index).map((folder) => (folder === "" ? "" : `${folder}/`));
  const candidates = folders.flatMap((folder) => [
    ...[...INTENDED_NAMES.keys()].flatMap((name) => spellingsOf(name).map((spelling) => folder + spelling)),
    ...index
      .filesUnder(`${folder}.claude`)
      .filter((file) => /^\.claude\/(?:rules?\/|[^/]+$)/i.test(file.slice(folder.length))),
  ]);
  return candidates.filter((file) => index.has(file) && intendedPathOf(join("/", file)) !== undefined);
});

const spellingsOf = (name: string): string[] => [
  name,
  name.toUpperCase(),
  name.replace(/[a-z]+/, (word) => word.toUpperCase()),
  name.charAt(0).toUpperCase() + name.slice(1),
];
