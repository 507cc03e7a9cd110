/** Reads the names of tasks out of makefiles and justfiles. In a name, `*` stands for what only running could tell. */
import { derived } from "../../base/memo";
import type { FileText } from "../../workspace/workspace";

export interface TaskFile {
  readonly tasks: readonly string[];
  readonly includes: readonly { readonly path: string; readonly isOptional: boolean }[];
}

const ASSIGNMENT = /^(?:(?:export|override)\s+)?([\w.-]+)\s*([:?+!]{0,3})=(.*)/;
const INCLUDE = /^(-|s)?include\s(.*)/;
const RULE = /^([^:=]+):(?!:?=)/;
const INNERMOST_REFERENCE = /\$[({]([^(){}]*)[)}]|\$\w/g;
const MAX_EXPANSIONS = 8;
const MAX_EXPANDED_LENGTH = 10_000;

export const readMakefile = derived(({ text }: FileText): TaskFile => {
  const lines = text
    .replace(/\\\r?\n/g, " ")
    .split(/\r?\n/)
    .filter((line) => !line.startsWith("\t"))
    .map((line) => line.replace(/#.*/, "").trim());
  const variables = new Map([["CURDIR", "."]]);
  for (const [, name = "", operator, value = ""] of lines.map((line) => ASSIGNMENT.exec(line) ?? [])) {
    variables.set(name, operator === "!" ? "*" : `${variables.get(name) ?? ""} ${value}`.trim());
  }
  const expanded = lines.filter((line) => !ASSIGNMENT.test(line)).map((line) => expand(line, variables));
  const tasks = expanded.flatMap((line) => wordsOf(RULE.exec(line)?.[1] ?? ""));
  return {
    tasks: tasks.map((task) => (task === ".DEFAULT" ? "*" : task.replaceAll("%", "*"))),
    includes: expanded.flatMap((line) => {
      const [, optional, paths = ""] = INCLUDE.exec(line) ?? [];
      return wordsOf(paths).map((path) => ({ path, isOptional: optional !== undefined }));
    }),
  };
});

function expand(line: string, variables: ReadonlyMap<string, string>): string {
  let text = line;
  for (let pass = 0; pass < MAX_EXPANSIONS && text.includes("$"); pass++) {
    let room = MAX_EXPANDED_LENGTH - text.length;
    text = text.replace(INNERMOST_REFERENCE, (_, name?: string) => {
      const value = variables.get(name ?? "") ?? /^wildcard (.*)/.exec(name ?? "")?.[1] ?? "*";
      return (room -= value.length) > 0 ? value : "*";
    });
  }
  return text;
}

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

const RECIPE = /^@?([A-Za-z_][\w-]*)(?![\w-])[^:\n]*:(?!=)/gm;
const ALIAS_OR_MODULE = /^(?:alias|mod\??)[ \t]+([\w-]+)/gm;
const IMPORT = /^import(\?)?[ \t]+["']([^"'\n]+)/gm;

export const readJustfile = derived(({ text }: FileText): TaskFile => ({
  tasks: [...text.matchAll(RECIPE), ...text.matchAll(ALIAS_OR_MODULE)].flatMap(([, name]) => name ?? []),
  includes: [...text.matchAll(IMPORT)].map(([, optional, path = ""]) => ({ path, isOptional: Boolean(optional) })),
}));
