/** The languages that a rule on code can be checked in. */
import * as regions from "./regions";
import type { Region } from "./scanner";

export interface Language extends Pick<Region, "kind" | "inner"> {
  /** The endings of its files, or their whole names. */
  readonly files: string;
  /** Each form of import. Its group, or else all of it, holds the modules: in quotes, or as a list that may have groups in braces. */
  readonly imports?: RegExp;
  /** What parts a module from its submodules, besides a slash. */
  readonly separator?: RegExp;
  /** Matches at a name that is followed by `(` if that defines a function without a keyword such as `def`. */
  readonly definition?: RegExp;
  /** As in Go, a package's name starts with a host unless it is in the standard library. */
  readonly hasHostsInImports?: true;
  readonly hasHyphensInNames?: true;
  readonly ignoresCase?: true;
  /** Its files are checked only by a rule whose `paths` name such files. */
  readonly isData?: true;
}

const SCRIPT = {
  imports: /(?<![\w$]|[^.]\.)(?:from|import|(?:import|require)\s*\()\s*(["'`][^"'`\n]+["'`])/g,
  definition:
    /(?<=(?:^|[{,;]|\b(?:async|static|public|private|protected|override|abstract|get|set))[ \t]*)[\w$]+(?:<.*?>)?\((?:[^()]|\([^()]*\)){0,2000}\)(?::|[ \t]*\{)/my,
};
/** The name of a function follows its type. */
const TYPED = {
  definition: /(?<=(?:\w(?<!\b(?:return|await|new|else|throw|yield|in|case|do|is))|\w[>\]?*&]+)[ \t]+|^\w[\w ]* \*+)/my,
};
const DOTTED = { imports: /^[ \t]*(?:@\w+ )?import\s+(?:static\s+)?([\w.]+(?:\{[^}]*\})?)/gm, separator: /\./g };
const DOT_NET = {
  ...TYPED,
  imports: /\busing\s+(?:static\s+|\w+\s*=\s*)?([\w.]+)(?=\s*;|[ \t]*$)/gm,
  separator: /\./g,
};

const LANGUAGES: readonly Language[] = [
  { files: "js jsx mjs cjs tsx", inner: regions.javaScript, ...SCRIPT },
  { files: "ts mts cts", inner: regions.typeScript, ...SCRIPT },
  { files: "vue", kind: "text", inner: regions.vue, ...SCRIPT },
  { files: "svelte", kind: "text", inner: regions.svelte, ...SCRIPT },
  { files: "astro", kind: "text", inner: regions.astro, ...SCRIPT },
  { files: "html htm", kind: "text", inner: regions.html, ...SCRIPT },
  {
    files: "py pyi ipynb",
    inner: regions.python,
    imports: /(?:^|[;:])[ \t]*(?:import|from(?=[ \t]+[\w.]+[ \t]+import\b))[ \t]+((?:\([^)]*\)|\\\n|[^\n;(])+)/gm,
    separator: /\./g,
  },
  {
    files: "rs",
    inner: regions.rust,
    // A crate needs no `use`: any path may start with its name.
    imports: /\b(?:use|extern crate)\s+(?:::)?([^;]+)|(?<!\w|[\w>]::)\w+(?:::\w+)+/g,
    separator: /::/g,
  },
  {
    files: "go",
    inner: regions.go,
    hasHostsInImports: true,
    imports: /^import\b\s*(\([^)]*\)|.*)/gm,
    definition: /(?<=^func \(.*\) )/my,
  },
  { files: "java", inner: regions.java, ...DOTTED, ...TYPED },
  { files: "kt kts", inner: regions.kotlin, ...DOTTED },
  { files: "scala sc", inner: regions.scala, ...DOTTED },
  { files: "swift", inner: regions.swift, ...DOTTED },
  { files: "cs", inner: regions.cSharp, ...DOT_NET },
  { files: "razor cshtml", kind: "text", inner: regions.razor, ...DOT_NET },
  {
    files: "c h cc cpp cxx hh hpp cu m mm",
    inner: regions.c,
    imports: /#[ \t]*(?:include|import)[ \t]*(["<].+?[">])/g,
    ...TYPED,
  },
  { files: "dart", inner: regions.dart, imports: /^(?:import|export)\s+(["'].+?["'])/gm, ...TYPED },
  {
    files: "php",
    kind: "text",
    inner: regions.php,
    imports: /\b(?:use\s+(?:function\s+|const\s+)?\\?(?=\w)|(?:require|include)(?:_once)?\b)([^;]+)/g,
    separator: /\\/g,
  },
  { files: "rb rake", inner: regions.ruby, imports: /\brequire(?:_relative)?[ (]+(["'].+?["'])/g },
  {
    files: "ex exs",
    inner: regions.elixir,
    imports: /\b(?:import|alias|use|require)[ (]+([A-Z][\w.]*(?:\{[^}]*\})?)/g,
    separator: /\./g,
  },
  { files: "erb", kind: "text", inner: regions.erb },
  { files: "ejs", kind: "text", inner: regions.ejs, ...SCRIPT },
  { files: "heex", kind: "text", inner: regions.heex },
  { files: "lua", inner: regions.lua, imports: /\brequire[ (]*(["'].+?["'])/g, separator: /\./g },
  {
    files: "sh bash zsh",
    inner: regions.shell,
    imports: /^[ \t]*(?:source|\.)[ \t]+(\S+)/gm,
    hasHyphensInNames: true,
  },
  { files: "sql", inner: regions.sql, ignoresCase: true },
  {
    files: "css scss sass less",
    inner: regions.css,
    imports: /@(?:import|use|forward)\s+(?:url\()?(["'].+?["'])/g,
    hasHyphensInNames: true,
  },
  { files: "json jsonc json5", inner: regions.json, hasHyphensInNames: true, isData: true },
  { files: "yml yaml toml tf Dockerfile Makefile", inner: regions.settings, hasHyphensInNames: true, isData: true },
];

const BY_ENDING = new Map(LANGUAGES.flatMap((language) => language.files.split(" ").map((end) => [end, language])));

/** A file's extension without the dot, or its name if it has none. */
export const endingOf = (file: string): string =>
  file.slice(Math.max(file.lastIndexOf("."), file.lastIndexOf("/")) + 1);

export const languageOf = (file: string): Language | undefined => BY_ENDING.get(endingOf(file));
