import { setOf } from "../../base/collections";
import { derived } from "../../base/memo";
import { FILE_TYPES } from "../../ecosystems";
import { phrasesOf, type Concept, type WordList } from "../../prose/language";
import { TEST_FILE } from "../../project/file-names";
import type { Sentence } from "../../prose/sentence";

/** Kinds of file that a text can name. The names are those of technologies, and so the same in every language. */
export interface FileCategory {
  readonly names: WordList;
  readonly globs: readonly string[];
}

const FILE_KINDS: readonly FileCategory[] = [
  ...FILE_TYPES.map(({ names, extensions }) => ({ names, globs: [...setOf(extensions)].map((end) => `**/*${end}`) })),
  { names: "dockerfile, dockerfiles", globs: ["**/Dockerfile*"] },
  { names: "github actions, ci", globs: [".github/workflows/**", ".gitlab-ci.yml", ".circleci/**"] },
  // Styles are applied in components.
  {
    names: "styling, tailwind, accessibility, a11y, ui, ux",
    globs: ["tsx", "jsx", "vue", "svelte", "html", "css", "scss"].map((end) => `**/*.${end}`),
  },
  { names: "storybook", globs: ["**/*.stories.*"] },
];

export const fileKindsIn = derived(({ tokens }: Sentence): FileCategory[] => {
  const said = ` ${tokens.map(({ text }) => text.replaceAll("/", " ")).join(" ")} `;
  return FILE_KINDS.filter(({ names }) => phrasesOf(names).some((name) => said.includes(` ${name} `)));
});

/** The usual names of the folder for a concept, whichever language a heading names it in. */
export const FOLDER_NAMES: Readonly<Record<string, WordList>> = {
  document: "docs, documentation",
  database: "db, database",
  infrastructure: "infra, infrastructure",
  frontend: "frontend, front-end",
  backend: "backend, back-end",
  component: "components",
  migration: "migrations",
  api: "api",
  script: "scripts",
} satisfies Partial<Record<Concept, WordList>>;

export const COMPONENT_GLOBS: readonly string[] = ["**/*.tsx", "**/*.jsx", "**/*.vue", "**/*.svelte"];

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

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|spec|e2e)\//i;

/** A folder's path must end in a slash. */
export const isTestPath = (path: string): boolean => TEST_FOLDER.test(path) || TEST_FILE.test(path);

export const PACKAGES_FOLDER = /^(?:src|apps?|packages|crates|services|modules|libs|internal|pkg)\//;

/** Code for the rest of the tree to use. A text that names it is mostly for its callers. */
export const LIBRARY_FOLDER = /(?:^|\/)_*(?:utils?|helpers?|shared|common)$/i;
