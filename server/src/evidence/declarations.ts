/** Tells a line that declares a name from one that only uses it, in most programming languages. */
import { basename } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { escapeRegExp } from "../base/wording";
import { MANIFESTS } from "../ecosystems";

const KEYWORD =
  "class|interface|type|typealias|enum|struct|trait|protocol|actor|record|object|module|def|fn|func|fun|function\\*?|const|let|var|val|static|define";
const MODIFIERS = "(?:(?:pub|public|private|protected|internal|static|readonly|async|override|final|export) +)";
export const MAX_LINE_LENGTH = 400;

/** Of two words or more, and so hardly a word of prose or of a library's own. */
export const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[a-zA-Z\d]_[a-zA-Z]/.test(name);

export const isEnvironmentName = (name: string): boolean => /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(name);

export function declares({ file, line }: { file: ProjectPath; line: string }, name: string): boolean {
  if (line.length > MAX_LINE_LENGTH || !line.includes(name)) return false;
  const word = escapeRegExp(name);
  // Any name may be that of a dependency or a script.
  if (MANIFESTS.includes(basename(file))) return new RegExp(`^\\s*"?${word}(?:"? *[:=]|[>~^"])`).test(line);
  const forms = [
    `\\b(?:${KEYWORD}) +(?:\\([^()]*\\) *)?${word}(?![\\w-])`,
    `^\\s*${MODIFIERS}*["']?${word}["']?\\?? *[:=]`,
    `^\\s*(?:${MODIFIERS}+(?:[\\w<>?[\\], ]+ )?)?${word}\\(.*\\{$`,
    ...(file.endsWith(".go") ? [`^\\t${word} +[\\w*[]`] : []),
    ...(isEnvironmentName(name) ? [`[eE]nv\\w*(?:\\W{1,3}\\w+)?\\W{1,3}${word}\\b`] : []),
  ];
  return isDistinctive(name) && !/^\s*(?:\/\/|\*|#(?!define))/.test(line) && new RegExp(forms.join("|")).test(line);
}

const IMPORT =
  /^\s*(?:(?:pub +)?use|import|from|export .*from|\} *from|using|#include)\b|\brequire\(|^\s*(?:\w+ +)?"[\w./-]+"$/;

/** A module counts where it is imported, and a plain word where it is called or is a package: `context` is in every file. */
export function uses(line: string, name: string): boolean {
  if (/^\s*(?:\/\/|\*|#(?![[!]|include))/.test(line)) return false;
  if (/[/-]/.test(name)) return IMPORT.test(line);
  return isDistinctive(name) || new RegExp(`(?<![\\w.:])(?:${name}\\(|<${name}\\b)|from ["']${name}["'/]`).test(line);
}
