/** Tells a line that declares a name from one that only uses it, in most programming languages. */
import { basename, extname } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { escapeRegExp } from "../base/wording";
import { CODE_EXTENSIONS, NOT_SOURCE, TEST_FILE } from "../project/file-names";
import { lineAround, MAX_LINE_LENGTH, offsetsOf } from "../project/name-uses";
import { ownerOf } from "../project/ownership";

const KEYWORD =
  "class|interface|type|typealias|enum|struct|trait|protocol|actor|record|object|module|namespace|def|fn|func|fun|function\\*?|const|let|var|val|static|define";
const MODIFIERS = "(?:(?:pub|public|private|protected|internal|static|readonly|async|override|final|export) +)";
const OTHER_SOURCE = /^\.env\b|\.(?:sh|bash|h|hpp|scala|lua|prisma|proto|graphql)$/;

/** Whether a file is one in which a project declares its own names. Prompts in JSON or YAML only look like declarations. */
export const mayDeclare = (file: ProjectPath): boolean =>
  (CODE_EXTENSIONS.has(extname(file)) || OTHER_SOURCE.test(basename(file))) &&
  // A test's own variables are not what a text means.
  !TEST_FILE.test(file) &&
  !NOT_SOURCE.test(file) &&
  ownerOf(file) === "project";

export function declares(file: ProjectPath, line: string, name: string): boolean {
  if (line.length > MAX_LINE_LENGTH) return false;
  const word = escapeRegExp(name);
  const isEnvironmentName = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(name);
  const forms = [
    `\\b(?:${KEYWORD}) +(?:\\([^()]*\\) *|[\\w.]+\\.)?${word}(?![\\w-])`,
    `^\\s*${MODIFIERS}*["']?${word}["']?\\?? *[:=]`,
    `^\\s*(?:${MODIFIERS}+(?:[\\w<>?[\\], ]+ )?${word}\\(|${word}\\(.*\\{$)`,
    ...(file.endsWith(".go") ? [`^\\t${word} +[\\w*[]`] : []),
    ...(isEnvironmentName ? [`[eE]nv\\w*(?:\\W{1,3}\\w+)?\\W{1,3}${word}\\b`] : []),
  ];
  return new RegExp(forms.join("|")).test(line);
}

export const declaresAnywhere = (file: ProjectPath, text: string, name: string): boolean =>
  offsetsOf(name, text, file).some((index) => declares(file, lineAround(text, index), name));
