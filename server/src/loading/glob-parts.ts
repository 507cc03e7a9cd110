/** What the spelling of a glob tells without any files. */

export const WILDCARD = /(?<!\\)[*?[{]/;

/** The names before the first one that has a wildcard, as they are written. */
export function literalNamesOf(glob: string): string[] {
  const names = glob.split("/").filter(Boolean);
  const firstWild = names.findIndex((name) => WILDCARD.test(name));
  return firstWild < 0 ? names : names.slice(0, firstWild);
}

/** The file or folder that those names spell. */
export const namedPathOf = (glob: string): string => unescapeGlob(literalNamesOf(glob).join("/"));

/** The folder that holds all that a pattern matches. A name alone matches at any depth. */
export const literalFolderOf = (pattern: string): string => namedPathOf(pattern.replace(/[^/]*\/?$/, ""));

export const unescapeGlob = (glob: string): string => glob.replace(/\\(.)/g, "$1");

/** A path that the pattern would match, with `name` for each wildcard, and `folders` for each `**`. */
export const sampleOf = (pattern: string, name = "any", folders = ""): string =>
  pattern
    .replaceAll("**/", folders)
    .replace(/^\/|\\(.)|([*?]+)/g, (_, escaped?: string, wild?: string) => escaped ?? (wild ? name : ""));
