import { setOf } from "../../base/collections";
import { FILE_TYPES } from "../../ecosystems";
import type { WordList } from "../../language/language";

/** Kinds of file that a text can name. The names are those of technologies, and so the same in every language. */
export interface FileKind {
  readonly names: WordList;
  readonly globs: readonly string[];
}

export const FILE_KINDS: readonly FileKind[] = [
  ...FILE_TYPES.map(({ names, extensions }) => ({ names, globs: [...setOf(extensions)].map((end) => `**/*${end}`) })),
  { names: "dockerfile*", globs: ["**/Dockerfile*"] },
  { names: "github actions", globs: [".github/workflows/**"] },
  { names: "storybook", globs: ["**/*.stories.*"] },
];

export const TEST_GLOBS: readonly string[] = [
  "**/*.test.*",
  "**/*.spec.*",
  "**/*_test.*",
  "**/test_*.py",
  "**/test/**",
  "**/tests/**",
  "**/__tests__/**",
  "**/spec/**",
];

export const PACKAGES_FOLDER = /^(?:src|apps?|packages|crates|services|modules|libs|internal|pkg)\//;

/** Code for the rest of the tree to use. A text that names it is mostly for its callers. */
export const LIBRARY_FOLDER = /(?:^|\/)_*(?:utils?|helpers?|shared|common)$/i;
