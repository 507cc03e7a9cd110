/** Kinds of file that a text can name. The names are those of technologies, and so the same in every language. */
export interface FileKind {
  readonly names: readonly string[];
  readonly globs: readonly string[];
}

const byExtension = (names: string[], ...extensions: string[]): FileKind => ({
  names,
  globs: extensions.map((extension) => `**/*.${extension}`),
});

export const FILE_KINDS: readonly FileKind[] = [
  byExtension(["typescript"], "ts", "tsx", "mts", "cts"),
  byExtension(["javascript"], "js", "jsx", "mjs", "cjs"),
  byExtension(["react", "jsx", "tsx"], "tsx", "jsx"),
  byExtension(["vue"], "vue"),
  byExtension(["svelte"], "svelte"),
  byExtension(["python"], "py", "pyi"),
  byExtension(["rust"], "rs"),
  byExtension(["golang", "go code", "go style", "go files", "go conventions"], "go"),
  byExtension(["java"], "java"),
  byExtension(["kotlin"], "kt", "kts"),
  byExtension(["swift", "swiftui"], "swift"),
  byExtension(["ruby"], "rb"),
  byExtension(["php"], "php"),
  byExtension(["c#", "csharp"], "cs"),
  byExtension(["c++"], "cpp", "cc", "hpp", "h"),
  byExtension(["dart", "flutter"], "dart"),
  byExtension(["elixir"], "ex", "exs"),
  byExtension(["css", "scss", "sass", "stylesheet*"], "css", "scss", "sass", "less"),
  byExtension(["html"], "html"),
  byExtension(["sql"], "sql"),
  byExtension(["graphql"], "graphql", "gql"),
  byExtension(["protobuf", "protocol buffers"], "proto"),
  byExtension(["prisma"], "prisma"),
  byExtension(["terraform"], "tf"),
  byExtension(["yaml"], "yaml", "yml"),
  byExtension(["markdown"], "md", "mdx"),
  byExtension(["shell script*", "bash script*"], "sh", "bash"),
  { names: ["dockerfile*"], globs: ["**/Dockerfile*"] },
  { names: ["github actions"], globs: [".github/workflows/**"] },
  { names: ["storybook"], globs: ["**/*.stories.*"] },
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

export const SHELL_LANGUAGES: ReadonlySet<string> = new Set([
  "",
  "sh",
  "bash",
  "zsh",
  "shell",
  "console",
  "powershell",
]);
