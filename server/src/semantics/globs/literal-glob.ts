/** Globs that mean one path and no other, under Claude Code's matching. Paths start from the rule's base folder. */
import type { FileIndex } from "../../project/file-index";

/** Claude Code splits at commas, expands braces and trims before it reads any escape, so those become `?`. */
export function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]]|^[#!]/g, "\\$&").replace(/[,{}]|^\s|\s$/g, "?");
}

/** `base` starts from the root. `src/**` would match a deeper `src` too, so where there is one it is anchored. */
export function folderGlob(index: FileIndex, base: string, folder: string): string {
  return `${escapeGlob(folder)}/**${hasNamesake(index, base, folder) ? "/*" : ""}`;
}

export function fileGlob(index: FileIndex, base: string, file: string): string {
  return `${hasNamesake(index, base, file) ? "/" : ""}${escapeGlob(file)}`;
}

function hasNamesake(index: FileIndex, base: string, path: string): boolean {
  if (path.includes("/")) return false;
  const prefix = base === "" ? "" : `${base}/`;
  const isDeeper = (other: string) => other.startsWith(prefix) && other.includes("/", prefix.length);
  return index.foldersNamed(path).some(isDeeper) || index.filesNamed(path).some(isDeeper);
}
