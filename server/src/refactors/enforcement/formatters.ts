/** Tools that work on one file. */
export interface Formatter {
  /** What a rule that gives only its name means. */
  readonly args: readonly string[];
  /** Undefined for a tool that passes over other files itself. */
  readonly extensions?: readonly string[];
}

const PYTHON = [".py", ".pyi"];
const SCRIPTS = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"];

export const FORMATTERS: ReadonlyMap<string, Formatter> = new Map([
  ["prettier", { args: ["--write", "--ignore-unknown"] }],
  ["eslint", { args: ["--fix"], extensions: SCRIPTS }],
  ["biome", { args: ["check", "--write", "--no-errors-on-unmatched"] }],
  ["stylelint", { args: ["--fix"], extensions: [".css", ".scss", ".less"] }],
  ["ruff", { args: ["format"], extensions: PYTHON }],
  ["black", { args: [], extensions: PYTHON }],
  ["isort", { args: [], extensions: PYTHON }],
  ["gofmt", { args: ["-w"], extensions: [".go"] }],
  ["goimports", { args: ["-w"], extensions: [".go"] }],
  ["rustfmt", { args: [], extensions: [".rs"] }],
  ["clang-format", { args: ["-i"], extensions: [".c", ".h", ".cc", ".cpp", ".hpp", ".m", ".mm"] }],
  ["rubocop", { args: ["--autocorrect"], extensions: [".rb"] }],
]);

/** Words after a tool's name that are not files for it. */
export const SUBCOMMANDS = ["check", "format", "lint"];
