import { PACKAGE_MANAGERS, PROGRAMMING_LANGUAGES } from "../ecosystems";
import { CHOICE_KINDS } from "./choices";
import type { WordList } from "./language";
import { LANGUAGES } from "./packs";

/** Any other option of a choice is spelled as its id is. */
const SPELLINGS = {
  maven: "maven, mvn",
  nodeTest: "node:test",
  ruff: "ruff, ruff format",
  fetch: "fetch, fetch api, native fetch",
  moment: "moment, moment.js, momentjs",
  dayjs: "dayjs, day.js",
  dateFns: "date-fns",
  redux: "redux, redux toolkit",
  tailwind: "tailwind, tailwind css, tailwindcss",
  cssModules: "css modules",
  styledComponents: "styled-components",
  esm: "esm, es modules, es module, ecmascript modules",
  commonjs: "commonjs, cjs",
  camelCase: "camelcase, camel case, lowercamelcase",
  pascalCase: "pascalcase, pascal case, uppercamelcase",
  snakeCase: "snake_case, snake case",
  kebabCase: "kebab-case, dash-case",
  upperSnakeCase: "upper_snake_case, screaming_snake_case, upper_case, upper snake case, screaming snake case",
  anyType: "`any`",
  consoleLog: "console.log",
  node: "node, node.js, nodejs",
};

/** Names that are spelled alike in every language. */
export const NAMES: Readonly<Record<string, WordList>> = {
  ...Object.fromEntries(
    CHOICE_KINDS.flatMap(({ options }) => options.map((id) => [id, id in LANGUAGES[0].things ? "" : id])),
  ),
  ...SPELLINGS,
  ...Object.fromEntries([...PACKAGE_MANAGERS].map(([name, { aliases }]) => [name, [name, aliases].join()])),
  ...Object.fromEntries([...PROGRAMMING_LANGUAGES].map(([id, { names, aliases }]) => [id, [names, aliases].join()])),
};
