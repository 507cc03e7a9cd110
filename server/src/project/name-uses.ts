/** Where a project's sources have some names. */
import { foreignPartOf } from "../../../hooks/code/exemptions";
import { addTo, setOf } from "../base/collections";
import { allMatches } from "../base/matches";
import { basename, extname, join } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { escapeRegExp } from "../base/wording";
import { CODE_EXTENSIONS, NOT_SOURCE } from "./file-names";
import type { Project } from "./project";

/** A search of the sources stops at either of these. */
export const MAX_SEARCHED = { files: 30_000, characters: 200_000_000 };
export const MAX_LINE_LENGTH = 400;

/** Templates call helpers, and hold the attributes and classes of a page. */
export const TEMPLATE_EXTENSIONS = setOf(`
  .html .erb .haml .slim .hbs .ejs .njk .twig .jinja .j2 .liquid .heex .cshtml .razor .templ
`);

const IMPORT =
  /^\s*(?:(?:pub +)?use|import|from|export .*from|\} *from|using|#include)\b|\brequire\(|^\s*(?:\w+ +)?"[\w./-]+"$/;

/** A name of two words or more is hardly a word of prose, or one that every library has. */
export const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[a-zA-Z\d]_[a-zA-Z]/.test(name);

/** Such a name counts as used only where it is called or imported. */
export const isPlainWord = (name: string): boolean => !isDistinctive(name) && !/[./:-]/.test(name);

const COMMENT_MARK = /^\s*(?:\*|--) |(?:^|\s)(?:\/[/*]|#(?![\w[!{]))/;
/** A comment in XML or HTML is taken to be no longer than this. */
const MAX_COMMENT_LENGTH = 1000;

export function isInComment(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - MAX_COMMENT_LENGTH), at);
  return (
    COMMENT_MARK.test(before.slice(before.lastIndexOf("\n") + 1).replace(/\/\*.*?\*\//g, "")) ||
    // In a string, the opening of such a comment has a quotation mark before it.
    before.search(/(?:^|[\s>])<!--(?![^]*-->)/) >= 0
  );
}

/** A comment is no use of a name, except in an `.env` file, which lists its optional variables so. */
export const isUsedAt = (file: ProjectPath, text: string, at: number): boolean =>
  !isInComment(text, at) || basename(file).startsWith(".env");

/** Where a file uses a name as a whole word. */
export const offsetsOf = (name: string, text: string, file: ProjectPath): number[] =>
  allMatches(patternFor([name]), text).flatMap(({ index }) => (isUsedAt(file, text, index) ? index : []));

/** Matches any of the names as a whole word, and of `a` and `a-b` the longer. */
export const patternFor = (names: Iterable<string>): RegExp =>
  new RegExp(`\\b(?:${[...names].sort().reverse().map(escapeRegExp).join("|")})\\b`, "g");

/** Of a long line, this gives only the part near the offset. */
export function lineAround(text: string, at: number): string {
  const [before, after] = [text.slice(Math.max(0, at - MAX_LINE_LENGTH), at), text.slice(at, at + MAX_LINE_LENGTH)];
  return before.slice(before.lastIndexOf("\n") + 1) + (after.split(/\r?\n/, 1)[0] ?? "");
}

/** The files that use each name. A project that is too large to search has none. */
export function searchUses({ workspace, root, index }: Project, names: readonly string[]): Map<string, ProjectPath[]> {
  const [users, pattern] = [new Map<string, ProjectPath[]>(), patternFor(names)];
  const files = index.files.filter(isSearched);
  let characters = 0;
  for (const file of names.length > 0 && files.length <= MAX_SEARCHED.files ? files : []) {
    const read = workspace.sources.read(join(root, file));
    if ("problem" in read) continue;
    const text = read.intended ?? read.text;
    for (const { 0: name, index: at } of allMatches(pattern, text))
      if (users.get(name)?.at(-1) !== file && !isInComment(text, at) && uses(lineAround(text, at), name))
        addTo(users, name, file);
    if ((characters += text.length) > MAX_SEARCHED.characters) return new Map();
  }
  return users;
}

/** The lines of a file that use any of the words, in any letter case. */
export function linesWith({ workspace, root }: Project, file: ProjectPath, words: readonly string[]): string[] {
  const read = words.length > 0 && isSearched(file) ? workspace.sources.read(join(root, file)) : undefined;
  if (!read || "problem" in read) return [];
  return allMatches(new RegExp(patternFor(words), "gi"), read.text).flatMap(({ index }) =>
    isInComment(read.text, index) ? [] : lineAround(read.text, index),
  );
}

export const isImport = (line: string): boolean => IMPORT.test(line);

const isSearched = (file: ProjectPath): boolean =>
  !NOT_SOURCE.test(file) &&
  (CODE_EXTENSIONS.has(extname(file)) || (TEMPLATE_EXTENSIONS.has(extname(file)) && !foreignPartOf(file)));

/**
 * A module counts where it is imported, and a name with a hyphen also where it is an attribute or a class. A plain word
 * counts where it is called, is an attribute such as `@Suite`, or is a package, since `context` is in every file.
 */
function uses(line: string, name: string): boolean {
  if (name.includes("/")) return IMPORT.test(line);
  if (name.includes("-")) return IMPORT.test(line) || line.includes(` ${name}=`) || /\bclass(?:Name)?[=:]/.test(line);
  return (
    !isPlainWord(name) ||
    new RegExp(`(?<![\\w.:])(?:${name}\\(|[<@]${name}\\b)|^\\s*#?\\[${name}\\]\\s*$|from ["']${name}["'/]`).test(line)
  );
}
