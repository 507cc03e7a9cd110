export const lines = (...text: string[]): string => `${text.join("\n")}\n`;

export const scopedRule = (glob: string, text: string): string =>
  lines("---", "paths:", `  - "${glob}"`, "---", "", text);
