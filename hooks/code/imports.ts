/** Finds where a file imports a module. A name covers its submodules, and `*` is a wildcard. */
import { posix } from "node:path";
import { escapeRegExp } from "../globs";
import type { Language } from "./languages";
import type { Match, Source } from "./source";

interface Import extends Match {
  readonly module: string;
}

/** The folder that `@/` most likely stands for in a file. */
const ALIASED_FOLDER = /^(?:.*?\/)??src\/|^(?:apps|packages)\/[^/]+\/|^/;

/** An import may leave it out. */
const SOURCE_ENDING = /(?<=\/.*)\.(?:[cm]?[jt]sx?|py|rs|rb)$/;

export function matchesOfImport(written: string, source: Source): Match[] {
  const { file, text, language } = source;
  const name = written.replace(SOURCE_ENDING, "");
  // A relative import leaves out the folders that it shares with the file, and an alias leaves out `src`.
  const words = name.split(/[^a-z\d]+/i).filter((word) => word !== "src");
  if (!language.imports || !words.every((word) => text.includes(word) || file.includes(word))) return [];

  const path = withSlashes(name, language);
  const body = path
    .replace(/\/(?:\*\*)?$/, "")
    .split(/\*+/)
    .map(escapeRegExp)
    .join(".*");
  // A name without a folder is a package's, even if one of the project's own folders has it too.
  const hasFolder = path.includes("/");
  // Go's `log` does not hold `log/slog`, and `internal/db` is named without the module that it lies in.
  const [start, end] = language.hasHostsInImports
    ? [hasFolder ? "(?:^|/)" : "^", /^\w+$/.test(name) ? "$" : "(?:/|$)"]
    : ["^", "(?:/|$)"];
  const banned = new RegExp(start + body + end);
  return importsOf(source, language.imports).filter(({ module }) => {
    const imported = withSlashes(module, language);
    return (hasFolder ? spellingsOf(imported, file) : [imported]).some((spelling) => banned.test(spelling));
  });
}

function withSlashes(module: string, { separator }: Language): string {
  if (!separator) return module.replace(/^package:/, "");
  // Python's `..a` is `../a`, and a package named `a-b` is imported as `a_b`.
  const [dots = ""] = /^\.+(?=[\w*]|$)/.exec(module) ?? [];
  const rest = module.slice(dots.length).replace(separator, "/").replaceAll("-", "_");
  return dots ? `./${"../".repeat(dots.length - 1)}${rest}` : rest;
}

function importsOf(source: Source, forms: RegExp): Import[] {
  const scan = source.scan();
  return [...scan.code.matchAll(forms)].flatMap(({ index, 0: statement, 1: list = statement }) => {
    if (scan.kindAt(index) !== "code") return [];
    const offset = index + statement.lastIndexOf(list);
    const importAt = (start: number, module = ""): Import => ({ module, start, end: start + 1 });
    const quoted = [...list.matchAll(/["'`<]([^"'`>\n]+)["'`>]/g)];
    // However many names one statement takes from a module, it is one import.
    if (quoted.length === 0) return modulesIn(list).map((module) => importAt(offset, module));
    return quoted.map((one) => importAt(offset + one.index, one[1]));
  });
}

/** The modules of a list such as `a, b as c`, `a::{b, c::{d}}` or Python's `a import (b, c)`. */
function modulesIn(list: string): string[] {
  const grouped = list.replace(/\s+as\s+\w+|[()]|\\\n/g, " ").replace(/\.?\s+import\b/, ".{");
  const [modules, prefixes] = [[] as string[], [""]];
  for (const [, name = "", mark] of grouped.matchAll(/([^\s{},]*)\s*([{},]|$)/g)) {
    const module = (prefixes.at(-1) ?? "") + name;
    if (mark === "{") prefixes.push(module);
    else if (name) modules.push(module);
    if (mark === "}") prefixes.pop();
  }
  return modules;
}

/** One of the project's own modules can be named by its path, or through an alias. */
function spellingsOf(module: string, file: string): string[] {
  const [base = ""] = ALIASED_FOLDER.exec(file) ?? [];
  const isAliased = /^[@~]\//.test(module);
  if (!isAliased && !/^\.\.?(?:\/|$)/.test(module)) return [module.replace(SOURCE_ENDING, "")];
  const path = isAliased ? base + module.slice(2) : posix.join(posix.dirname(file), module);
  const rest = path.startsWith(base) ? path.slice(base.length).replace(/^src\//, "") : undefined;
  const aliased = rest === undefined ? [] : ["@/", "~/", "src/"].map((alias) => alias + rest);
  return [module, path, ...aliased].map((one) => one.replace(SOURCE_ENDING, ""));
}
