/** Finds where a file imports a module. A name covers its submodules, and `*` is a wildcard. */
import { posix } from "node:path";
import { escapeRegExp } from "../globs";
import type { Match, Source } from "./source";

interface Import extends Match {
  readonly module: string;
}

/** The folder that `@/` most likely stands for in a file. */
const ALIASED_FOLDER = /^(?:.*?\/)??src\/|^(?:apps|packages)\/[^/]+\/|^/;

export function matchesOfImport(name: string, source: Source): Match[] {
  const { file, text, language } = source;
  // A relative import leaves out the folders that it shares with the file, and an alias leaves out `src`.
  const words = name.split(/[^a-z\d]+/i).filter((word) => word !== "src");
  const needed = /[/.]/.test(name) ? words.filter((word) => !file.includes(word)) : words;
  if (!language.imports || !needed.every((word) => text.includes(word))) return [];

  function withSlashes(module: string) {
    if (!language.separator) return module.replace(/^package:/, "");
    // Python's `..a` is `../a`, and a package named `a-b` is imported as `a_b`.
    const [dots = ""] = /^\.+(?=\w|$)/.exec(module) ?? [];
    const rest = module.slice(dots.length).replace(language.separator, "/").replaceAll("-", "_");
    return dots ? `./${"../".repeat(dots.length - 1)}${rest}` : rest;
  }
  const parts = withSlashes(name)
    .replace(/\/(?:\*\*)?$/, "")
    .split(/\*+/);
  const banned = new RegExp(`^${parts.map(escapeRegExp).join(".*")}(?:/|$)`);
  // A name without a folder is a package's, even if one of the project's own folders has it too.
  const isPath = parts.join("").includes("/") || name.includes("/");
  return importsOf(source, language.imports).filter(({ module }) =>
    (isPath ? spellingsOf(withSlashes(module), file) : [withSlashes(module)]).some((spelling) => banned.test(spelling)),
  );
}

function importsOf(source: Source, forms: RegExp): Import[] {
  const scan = source.scan();
  return [...scan.code.matchAll(forms)].flatMap(({ index, indices, 1: list = "" }) => {
    if (scan.kindAt(index) !== "code") return [];
    const offset = indices?.[1]?.[0] ?? index;
    const quoted = [...list.matchAll(/["'`<]([^"'`>\n]+)["'`>]/g)].map(({ index, 1: module = "" }) => ({
      index,
      module,
    }));
    // However many names one statement takes from a module, it is one import.
    if (quoted.length === 0) return modulesIn(list).map((module) => ({ module, start: offset, end: offset + 1 }));
    return quoted.map(({ index, module }) => ({ module, start: offset + index, end: offset + index + 1 }));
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
  if (!isAliased && !/^\.\.?(?:\/|$)/.test(module)) return [module];
  const path = isAliased ? base + module.slice(2) : posix.join(posix.dirname(file), module);
  const rest = path.startsWith(base) ? path.slice(base.length).replace(/^src\//, "") : undefined;
  const aliased = rest === undefined ? [] : ["@/", "~/", "src/"].map((alias) => alias + rest);
  return [module, path, ...aliased].flatMap((one) => [one, one.replace(/\.[cm]?[jt]sx?$/, "")]);
}
