/** The things of which a project picks one. */
import { addTo } from "../base/collections";
import { lazy } from "../base/memo";
import { ECOSYSTEMS } from "../ecosystems";
import type { Concept } from "./language";

export interface ChoiceKind {
  /** Completes "They differ on …". */
  readonly name: string;
  readonly options: readonly string[];
  /** Words that only say what the choice is about, and so do not narrow it. */
  readonly about: readonly string[];
  /**
   * What a statement needs beside the option, by default a verb or a word from `about`.
   * `purpose` is for tools with several uses, and `subject` for what is chosen anew for each kind of thing.
   */
  readonly needs?: "nothing" | "purpose" | "subject";
}

/** A tool serves one language anyway. */
const HOSTS = ["javascript", "typescript", "python"];
const PACKAGES: Concept[] = ["packageManager", "install", "dependency", "package", "manage", "command", "script"];
const PACKAGING = [...PACKAGES, "workspace", "environment", "tool", "node", ...HOSTS];
const TESTING = ["test", "unit", "tool", ...HOSTS];
const FORMATTING: Concept[] = ["format", "file", "tool"];

export const CHOICE_KINDS: readonly ChoiceKind[] = [
  ...ECOSYSTEMS.flatMap(({ managerRole, packageManagers = {} }) =>
    managerRole ? { name: managerRole, options: Object.keys(packageManagers), about: PACKAGING } : [],
  ),
  { name: "the build tool", options: ["maven", "gradle"], about: ["build", ...PACKAGING] },
  { name: "the test runner", options: ["jest", "vitest", "mocha", "ava", "jasmine", "nodeTest"], about: TESTING },
  { name: "the Python test runner", options: ["pytest", "unittest"], about: [...TESTING, "module"] },
  { name: "the Ruby test runner", options: ["rspec", "minitest"], about: TESTING },
  { name: "the Java test runner", options: ["junit", "testng"], about: TESTING },
  { name: "the .NET test runner", options: ["xunit", "nunit", "mstest"], about: TESTING },
  { name: "the PHP test runner", options: ["phpunit", "pest"], about: TESTING },
  { name: "the browser test runner", options: ["playwright", "cypress", "selenium"], about: ["endToEnd", ...TESTING] },
  { name: "the formatter", options: ["prettier", "biome", "dprint"], about: FORMATTING, needs: "purpose" },
  { name: "the Python formatter", options: ["black", "ruff", "yapf"], about: FORMATTING, needs: "purpose" },
  { name: "the linter", options: ["eslint", "biome"], about: ["lint", "tool"], needs: "purpose" },
  { name: "the Python linter", options: ["ruff", "flake8", "pylint"], about: ["lint", "tool"], needs: "purpose" },
  { name: "the HTTP client", options: ["axios", "fetch", "ky"], about: ["request", "api", "tool"], needs: "purpose" },
  { name: "the date library", options: ["moment", "dayjs", "dateFns", "luxon"], about: ["date", "handle", "tool"] },
  {
    name: "the state library",
    options: ["redux", "zustand", "mobx", "jotai", "pinia", "vuex"],
    about: ["state", "manage", "tool"],
  },
  { name: "the ORM", options: ["prisma", "drizzle", "typeorm", "sequelize"], about: ["database", "query", "tool"] },
  { name: "the validation library", options: ["zod", "yup", "joi"], about: ["validate", "schema", "input", "tool"] },
  { name: "styling", options: ["tailwind", "cssModules", "styledComponents"], about: ["style", "component", "class"] },
  { name: "the module system", options: ["esm", "commonjs"], about: ["module", "import", "export"] },
  { name: "indentation", options: ["tab", "space"], about: ["indent", "file", "size", "level", "format", "character"] },
  { name: "quotes", options: ["singleQuote", "doubleQuote"], about: ["string", "file", "format"], needs: "nothing" },
  { name: "line endings", options: ["lf", "crlf"], about: ["lineEnding", "file"] },
  { name: "exports", options: ["defaultExport", "namedExport"], about: ["export", "module", "file"] },
  { name: "import paths", options: ["absoluteImport", "relativeImport"], about: ["import", "module"] },
  { name: "components", options: ["classComponent", "functionComponent"], about: ["component", "hook"] },
  { name: "merging", options: ["squashMerge", "mergeCommit"], about: ["merge", "pullRequest", "branch"] },
  { name: "the time zone", options: ["utc", "localTime"], about: [], needs: "subject" },
  {
    name: "the case of names",
    options: ["camelCase", "pascalCase", "snakeCase", "kebabCase", "upperSnakeCase"],
    about: ["name", "style", "format"],
    needs: "subject",
  },
  {
    name: "the language to write in",
    options: ["english", "portuguese", "chinese", "spanish"],
    about: ["language", "message"],
    needs: "subject",
  },
];

export const kindsByOption = lazy(() => {
  const kinds = new Map<string, ChoiceKind[]>();
  for (const kind of CHOICE_KINDS) for (const option of kind.options) addTo(kinds, option, kind);
  return kinds;
});
