import type { Ecosystem, TaskFile } from "./ecosystem";

export const make: Ecosystem = {
  languages: { makefile: { names: "", aliases: "makefile, makefiles", extensions: ".mk", hosts: "Makefile" } },
  taskFiles: { target: { name: /^(?:GNUm|M|m)akefile$/, read: readMakefile } },
};

const ASSIGNMENT = /^(?:(?:export|override)\s+)?([\w.-]+)\s*([:?+!]{0,3})=(.*)/;
const INCLUDE = /^(-|s)?include\s(.*)/;
const RULE = /^([^:=]+):(?!:?=)/;
const IDLE_CATCH_ALL = /^%::?[ \t]*(?:;|(?:#.*)?\r?\n\t)[ \t]*@?(?::|true)[ \t]*(?:#.*)?$/m;
const INNERMOST_REFERENCE = /\$[({]([^(){}]*)[)}]|\$\w/g;
const MAX_EXPANSIONS = 8;
const MAX_EXPANDED_LENGTH = 10_000;

function readMakefile(text: string): TaskFile {
  const lines = text
    .replace(IDLE_CATCH_ALL, "")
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
    takesArguments: IDLE_CATCH_ALL.test(text),
    tasks: tasks.map((task) => (task === ".DEFAULT" ? "*" : task.replaceAll("%", "*"))),
    includes: expanded.flatMap((line) => {
      const [, optional, paths = ""] = INCLUDE.exec(line) ?? [];
      return wordsOf(paths).map((path) => ({ path, isOptional: optional !== undefined }));
    }),
  };
}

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
