/** How each program that runs a project's tasks reads its arguments. */

export const TASK_KINDS = ["script", "target", "recipe"] as const;

export type TaskKind = (typeof TASK_KINDS)[number];

export interface Runner {
  readonly kind: TaskKind;
  /** Options whose value is a folder to run in. */
  readonly folderOptions: ReadonlySet<string>;
  /** Options whose value picks packages. */
  readonly packageOptions?: ReadonlySet<string>;
  /** Other options that take a value. */
  readonly valueOptions: ReadonlySet<string>;
  /** With one of these, the task need not exist in the usual files. */
  readonly excusingOptions: ReadonlySet<string>;
  /** Its own commands, where any other word is a script or a binary. Undefined if scripts need `run`. */
  readonly builtIns?: ReadonlySet<string>;
  /** Whether `run` also starts binaries. */
  readonly runsBinaries?: boolean;
}

const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

const SHARED_BUILT_INS = `add audit bin cache config create exec help info init install i licenses link list login logout
  outdated owner pack patch patch-commit publish rebuild remove rm uninstall unlink update upgrade up version whoami why`;

export const RUNNERS: ReadonlyMap<string, Runner> = new Map(
  Object.entries<Runner>({
    npm: {
      kind: "script",
      folderOptions: words("--prefix -C"),
      packageOptions: words("--workspace -w"),
      valueOptions: words("--loglevel --registry"),
      excusingOptions: words("--if-present -g --global"),
    },
    pnpm: {
      kind: "script",
      folderOptions: words("--dir -C --prefix"),
      packageOptions: words("--filter -F --filter-prod"),
      valueOptions: words("--reporter --loglevel --workspace-concurrency --resume-from"),
      excusingOptions: words("--if-present -g --global"),
      builtIns:
        words(`${SHARED_BUILT_INS} access adduser approve-builds bugs c cat-file cat-index ci clean completion dedupe
        deploy deprecate dist-tag dlx docs doctor env fetch find-hash get home ignored-builds import install-test it la ll ln
        ls m multi patch-remove peers ping pkg prefix profile prune rb recursive repo root runtime sbom search self-update
        server set setup show star store team token un unpublish v view with`),
    },
    yarn: {
      kind: "script",
      folderOptions: words("--cwd"),
      valueOptions: words("--mutex --registry"),
      excusingOptions: words("--if-present"),
      builtIns:
        words(`${SHARED_BUILT_INS} autoclean check constraints dedupe dlx env explain generate-lock-entry global import
        node npm plugin policies search set stage tag team unplug upgrade-interactive versions workspace workspaces`),
      runsBinaries: true,
    },
    bun: {
      kind: "script",
      folderOptions: words("--cwd"),
      packageOptions: words("--filter -F"),
      valueOptions: words("--env-file --preload -r --config -c --port"),
      excusingOptions: words("--if-present -e --eval -p --print"),
      builtIns: words(`${SHARED_BUILT_INS} a build c ci completions feedback pm repl test x`),
      runsBinaries: true,
    },
    make: {
      kind: "target",
      folderOptions: words("-C --directory"),
      valueOptions: words("-I -o -W"),
      excusingOptions: words("-f --file --makefile"),
    },
    just: {
      kind: "recipe",
      folderOptions: words("-d --working-directory"),
      valueOptions: words("--shell --color --dotenv-path -E"),
      excusingOptions: words("-f --justfile -g --global-justfile --set --evaluate --completions -c --command"),
    },
  }),
);

export const RUN_COMMANDS = words("run run-script");

/** npm's own commands that do nothing but run the script of their name. */
export const SCRIPT_COMMANDS = words("test start");

/** These change what is installed, and so write a lock file. */
export const INSTALL_COMMANDS = words("install i ci add remove uninstall update upgrade up sync lock");

/** Nearly always scripts, whatever arguments follow. */
export const USUAL_SCRIPTS = words(
  "build dev test lint format start typecheck check clean e2e preview generate migrate seed",
);

/** Binaries that a project may get from a package of another name, or through another package. */
export const USUAL_BINARIES = words(`
  tsc tsx ts-node tsup tsdown tsgo vue-tsc svelte-check svelte-kit vite vitest jest mocha ava c8 nyc playwright cypress eslint
  prettier biome oxlint oxfmt stylelint knip turbo nx lerna changeset commitlint cz husky lefthook lint-staged next nuxt nuxi
  astro ng nest expo eas remix storybook webpack rollup esbuild rspack rsbuild rstest prisma drizzle-kit knex typeorm sequelize
  supabase wrangler vercel netlify firebase cdk sst tauri electron cap vsce shadcn graphql-codegen node npx bunx
`);
