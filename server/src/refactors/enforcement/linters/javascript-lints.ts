/** The lints of ESLint, which oxlint has under the same names, and Biome under its own. */
import { isRecord } from "../../../base/collections";
import { dataAt, entriesAt, stringsOf } from "../../../ecosystems/data";
import { banning, listOf, type Bans, type Lint } from "./linter";

export const SCRIPT_FILES = /\.[cm]?[jt]sx?$/;
export const TYPESCRIPT_FILES = /\.[cm]?tsx?$/;

const CONSOLE_METHODS = ["log", "debug", "info", "warn", "error", "trace", "table", "dir", "time", "assert"];
const ANY = ["any", ": any", "as any", "<any", ", any", "| any", "& any", "= any", "=> any", "extends any"];

function consoleBans([options]: readonly unknown[]): Bans {
  const allowed = stringsOf(dataAt(options, "allow"));
  const banned = CONSOLE_METHODS.filter((method) => !allowed.includes(method));
  return { code: allowed.length === 0 ? ["console"] : banned.map((method) => `console.${method}`) };
}

function directiveBans([options]: readonly unknown[]): Bans {
  // By default, `@ts-expect-error` only needs a description.
  const defaults = { "ts-ignore": true, "ts-nocheck": true, "ts-expect-error": false };
  const banned = Object.entries(defaults).filter(([name, isBanned]) => (dataAt(options, name) ?? isBanned) === true);
  return { code: banned.map(([name]) => `@${name}`) };
}

/** An entry that bans only some of a module's exports, or lets some through, does not ban the module. */
const isWholeModule = (entry: unknown) =>
  !isRecord(entry) || !Object.keys(entry).some((key) => /^(?:importName|allowImportName)/.test(key));

const namesOf = (entries: readonly unknown[], key: string) =>
  entries.filter(isWholeModule).flatMap((entry) => stringsOf(dataAt(entry, key) ?? entry));

function importBans(options: readonly unknown[]): Bans {
  const [first] = options;
  const paths = dataAt(first, "paths");
  const named = isRecord(paths)
    ? Object.keys(paths).filter((name) => isWholeModule(paths[name]))
    : namesOf([...options, ...listOf(paths)], "name");
  const patterns = namesOf(listOf(dataAt(first, "patterns")), "group");
  return { imports: [...named, ...(patterns.some((glob) => glob.startsWith("!")) ? [] : patterns)] };
}

const propertyBans = (options: readonly unknown[]): Bans => ({
  code: options
    .filter((entry) => isRecord(entry) && !entry.allowObjects && !entry.allowProperties)
    .map((entry) => [dataAt(entry, "object"), dataAt(entry, "property")].flatMap(stringsOf).join(".")),
});

/** The selectors that ban a whole construct, and how that is written. */
const CONSTRUCTS = new Map([
  ["TSEnumDeclaration", "enum"],
  ["ClassDeclaration", "class"],
  ["ExportAllDeclaration", "export *"],
  ["ExportDefaultDeclaration", "export default"],
  ["ImportExpression", "import("],
]);
const NAMED_USE =
  /^(?:Member|Call)Expression(?:\[(?:callee\.)?(?:object\.)?name="(\w+)"\])?(?:\[(?:callee\.)?property\.name="(\w+)"\])?$/;

const syntaxBans = (options: readonly unknown[]): Bans => ({
  code: namesOf(options, "selector").flatMap((written) => {
    const selector = written.replaceAll("'", '"').replaceAll(" = ", "=");
    return CONSTRUCTS.get(selector) ?? stringsOf(NAMED_USE.exec(selector)?.slice(1)).join(".");
  }),
});

const typed = (lint: Lint): Lint => ({ ...lint, files: TYPESCRIPT_FILES });

/** The ids are without the plugin's prefix. */
export const ESLINT_LINTS: readonly Lint[] = [
  { id: "no-console", bans: consoleBans },
  typed(banning("no-explicit-any", ...ANY)),
  typed({ id: "ban-ts-comment", bans: directiveBans }),
  typed(banning("no-namespace", "namespace")),
  banning("no-require-imports", "require("),
  banning("no-var", "var"),
  banning("no-eval", "eval"),
  banning("no-new-func", "new Function"),
  banning("no-debugger", "debugger"),
  banning("no-alert", "alert", "confirm", "prompt", "window.alert", "window.confirm", "window.prompt"),
  banning("no-process-env", "process.env"),
  banning("no-default-export", "export default"),
  banning("no-danger", "dangerouslySetInnerHTML"),
  banning("no-focused-tests", ".only", "it.only", "test.only", "describe.only"),
  banning("no-disabled-tests", ".skip", "it.skip", "test.skip", "describe.skip"),
  { id: "no-restricted-imports", bans: importBans },
  { id: "no-restricted-globals", bans: (options) => ({ code: namesOf(options, "name") }) },
  { id: "no-restricted-properties", bans: propertyBans },
  { id: "no-restricted-syntax", bans: syntaxBans },
];

export const BIOME_LINTS: readonly Lint[] = [
  { id: "noConsole", bans: consoleBans },
  banning("noConsoleLog", "console.log"),
  typed(banning("noExplicitAny", ...ANY)),
  typed(banning("noTsIgnore", "@ts-ignore")),
  typed(banning("noEnum", "enum")),
  banning("noVar", "var"),
  banning("noGlobalEval", "eval"),
  banning("noDebugger", "debugger"),
  banning("noProcessEnv", "process.env"),
  banning("noDefaultExport", "export default"),
  banning("noReExportAll", "export *"),
  banning("noDangerouslySetInnerHtml", "dangerouslySetInnerHTML"),
  { id: "noRestrictedImports", bans: importBans },
  {
    id: "noRestrictedGlobals",
    bans: ([options]) => ({
      code: [
        ...stringsOf(dataAt(options, "deniedGlobals")),
        ...entriesAt(options, "deniedGlobals").map(([key]) => key),
      ],
    }),
  },
];
