/** Globs start from the project's folder, and know `*`, `**`, `?` and `{a,b}`. Brackets are plain text, as in `app/[id]`. */

const WILDCARDS = new Map(Object.entries({ "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" }));
const compiledGlobs = new Map<string, RegExp>();

/** The source of a regular expression that matches just this text. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** `file` is from the project's folder, with forward slashes. A glob that matches a folder covers all below it. */
export function matchesGlob(glob: string, file: string): boolean {
  let compiled = compiledGlobs.get(glob);
  if (!compiled) compiledGlobs.set(glob, (compiled = regExpOf(glob)));
  return compiled.test(file);
}

export const matchesAny = (globs: readonly string[], file: string): boolean =>
  globs.some((glob) => matchesGlob(glob, file));

function regExpOf(glob: string): RegExp {
  const parts = glob.replace(/^\.?\/|\/$/g, "").match(/(?:\*\*\/)+|\*+|\\?./gs) ?? [];
  const sources = parts.map(
    (part) => WILDCARDS.get(part.replace(/^[*/]+(?=\*\*\/?$)/, "")) ?? escapeRegExp(part.slice(-1)),
  );
  // Braces are plain text unless they are closed and hold a comma.
  const groups: number[][] = [];
  parts.forEach((part, index) => {
    if (part === "{") groups.push([index]);
    if (part === ",") groups.at(-1)?.push(index);
    const [opening = 0, ...commas] = (part === "}" && groups.pop()) || [];
    for (const comma of commas) [sources[opening], sources[comma], sources[index]] = ["(?:", "|", ")"];
  });
  return new RegExp(`^${sources.join("")}(?:/|$)`);
}
