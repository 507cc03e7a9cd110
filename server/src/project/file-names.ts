/** What the names of files and folders mean in most projects. */
import { OUTPUT_FOLDERS } from "../../../hooks/code/exemptions";
import { setOf } from "../base/collections";
import { FILE_TYPES } from "../ecosystems";

export const CODE_EXTENSIONS = setOf(`
  .ts .tsx .js .jsx .mjs .cjs .mts .cts .vue .svelte .astro .py .rs .go .rb .php .java .kt .cs .swift .dart .ex .c .cpp
`);

/** An import, a route or a link leaves these off. */
export const OMITTED_EXTENSIONS = [
  ...CODE_EXTENSIONS,
  ...setOf(".d.ts .md .mdx .rst .html .json .yml .yaml .sh .css .scss"),
];

export const KNOWN_EXTENSIONS = setOf(`
  ${FILE_TYPES.map(({ extensions }) => extensions).join(" ")} ${OMITTED_EXTENSIONS.join(" ")}
  .m .mm .scala .erl .lua .zig .gradle .csproj .sln .ipynb .ini .cfg .conf .xml .jsonc .json5 .properties .txt .csv .adoc
  .mdc .pdf .svg .png .jpg .jpeg .gif .webp .ico .ps1 .bat .nix .example .tmpl .hbs .erb
`);

/** A file with one of these after its name is the source from which a program makes that file. */
export const RENDERED_SUFFIXES = setOf(".tmpl .template .j2 .jinja .hbs .ejs");

/** The same, or what people copy to make it. */
export const TEMPLATE_SUFFIXES = [...RENDERED_SUFFIXES, ...setOf(".example .sample .tpl .dist .in")];

/** Prose goes stale together with the memory files, and the rest is not written by people. */
export const NOT_SOURCE =
  /\.(?:md[xc]?|rst|adoc|cursorrules|png|jpe?g|gif|webp|ico|svg|pdf|woff2?|[ot]tf|mp[34]|zip|gz|jar|wasm|map|lock|snap|bak|backup|min\.\w+)$|-lock\.\w+$|(?:^|\/)node_modules\//i;

/** A file whose own name marks it as a test, in whatever folder. */
export const TEST_FILE = /(?:^|\/)test[_-][^/]*$|[._](?:test|spec)\.\w+$|Tests?\.\w+$/;

/** Made by a build, an installer, a program that runs or one person, so a checkout need not have them. */
export const GENERATED_FOLDERS = setOf(`
  ${OUTPUT_FOLDERS.join(" ")} build out output target obj node_modules vendor coverage gen tmp temp logs cache local
  __pycache__ __snapshots__ test-results worktrees .git .cache .turbo .gradle .terraform .tmp .worktrees
`);

/** Generated, private to one machine, or written by a program that runs. */
export const UNCOMMITTED_FILE =
  /^\.env(?!.*\.(?:example|sample|template)$)|[._](?:local|gen|generated|g|pb|pb2|min)\.\w+$|\.(?:local|log|pid|db|sqlite3?)$/;

/** Nobody takes a path that starts with one of these for a branch, a package or a route. */
export const SOURCE_FOLDERS = setOf(`
  src lib app apps packages crates cmd internal pkg docs doc scripts tools test tests config server backend frontend
  .github
`);

/** So common that another file of the name is no sign of a move. */
export const COMMON_FILE =
  /^(?:index|main|mod|lib|page|layout|route|types?|utils?|config|settings|__init__|README|SKILL|CLAUDE|AGENTS|package)\./i;

/** Branches are named under these. */
export const BRANCH_PREFIXES = setOf(`
  origin upstream refs feat feature fix bugfix hotfix chore docs refactor test perf ci build style release agent claude
`);

/** Texts name these as kinds of file, which a project may or may not have. `Next.js` is no file at all. */
export const CONVENTIONAL_FILE =
  /^\.|^[A-Z]\w*\.js$|lock|^(?:index|mod|__init__|package|pyproject|setup|requirements|Cargo|go|pom|build|settings|robots|llms|llms-full|sitemap|favicon|CLAUDE|AGENTS|GEMINI|MEMORY|SKILL)\.\w+$/;

/** A hidden folder in which a tool keeps its state, as opposed to those that people fill. */
export const STATE_FOLDER =
  /^\.(?!(?:github|gitlab|gitea|circleci|buildkite|husky|githooks|vscode|devcontainer|storybook|vitepress|claude|agents)$)/;
