/** What the names of files and folders mean in most projects. */

const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** An import, a route or a link leaves these off. */
export const OMITTED_EXTENSIONS = names(`
  .ts .tsx .js .jsx .mjs .cjs .mts .cts .d.ts .vue .svelte .astro .py .rs .go .rb .php .java .kt .cs .swift .dart .ex
  .md .mdx .rst .html .json .yml .yaml .sh .css .scss
`);

export const OTHER_EXTENSIONS = names(`
  .c .cc .cpp .h .hpp .m .mm .scala .exs .erl .lua .zig .kts .gradle .csproj .sln .pyi .ipynb .sql .prisma .proto
  .graphql .gql .tf .toml .ini .cfg .conf .xml .jsonc .json5 .properties .txt .csv .adoc .mdc .pdf .svg .png .jpg .jpeg
  .gif .webp .ico .less .sass .bash .zsh .ps1 .bat .mk .nix .example .tmpl .hbs .erb
`);

/** `Dockerfile`, `Gemfile`: a file's name, though it has no extension. */
export const LIKE_MAKEFILE = /^[A-Z][a-z]+file$/;

/** A file with one of these after its name is what people copy to make that file. */
export const TEMPLATE_SUFFIXES = names(`.example .sample .template .tmpl .tpl .dist .in .j2 .hbs .ejs`);

/** Made by a build, an installer, a program that runs or one person, so a checkout need not have them. */
export const GENERATED_FOLDERS = names(`
  dist build out output target obj node_modules vendor coverage htmlcov generated __generated__ gen tmp temp logs cache
  local venv __pycache__ __snapshots__ site-packages test-results playwright-report storybook-static worktrees
  .git .venv .cache .next .nuxt .output .svelte-kit .turbo .gradle .terraform .tmp .worktrees
`);

/** Generated, private to one machine, or written by a program that runs. */
export const UNCOMMITTED_FILE =
  /^\.env(?!.*\.(?:example|sample|template)$)|[._](?:local|gen|generated|g|pb|pb2|min)\.\w+$|\.(?:local|log|pid|db|sqlite3?)$/;

/** Nobody takes a path that starts with one of these for a branch, a package or a route. */
export const SOURCE_FOLDERS = names(`
  src lib app apps packages crates cmd internal pkg docs doc scripts tools test tests config server backend frontend
  .github
`);

/** So common that another file of the name is no sign of a move. */
export const COMMON_FILE =
  /^(?:index|main|mod|lib|page|layout|route|types?|utils?|config|settings|__init__|README|SKILL|CLAUDE|AGENTS|package)\./i;

/** Branches are named under these. */
export const BRANCH_PREFIXES = names(`
  origin upstream refs feat feature fix bugfix hotfix chore docs refactor test perf ci build style release agent claude
`);

/** Texts name these as kinds of file, which a project may or may not have. `Next.js` is no file at all. */
export const CONVENTIONAL_FILE =
  /^\.|^[A-Z]\w*\.js$|lock|^(?:index|mod|__init__|package|pyproject|setup|requirements|Cargo|go|pom|build|settings|CLAUDE|AGENTS|GEMINI|MEMORY|SKILL)\.\w+$/;

/** A hidden folder in which a tool keeps its state, as opposed to those that people fill. */
export const STATE_FOLDER =
  /^\.(?!(?:github|gitlab|gitea|circleci|buildkite|husky|githooks|vscode|devcontainer|storybook|vitepress|claude|agents)$)/;
