export const lines = (...text: string[]): string => `${text.join("\n")}\n`;

export const scopedRule = (glob: string, text: string): string =>
  lines("---", "paths:", `  - "${glob}"`, "---", "", text);

/** With this configuration, any launch is costly. */
export const TINY_BUDGET = { ".rulelens.json": '{ "budgets": { "launchTokens": 1 } }' };

/** Enough words that the text around them is worth saving. */
export const BALLAST = "and so on ".repeat(150).trim();
