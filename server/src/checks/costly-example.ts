import type { ExampleFiles } from "./check";

export const ONLY_IF_COSTLY =
  "It reports only if the project's files take over half of `budgets.launchTokens` at launch, and the text takes at least 3% of that budget.";

/** Advice on cost needs a costly launch, and an example is shorter with a small budget than with long files. */
export const SMALL_BUDGET: ExampleFiles = { ".rulelens.json": '{ "budgets": { "launchTokens": 500 } }\n' };

/** So many lines of a list that they are worth saving. */
export const longList = (lineOf: (number: number) => string): string =>
  Array.from({ length: 12 }, (_, at) => `${lineOf(at + 1)}\n`).join("");
