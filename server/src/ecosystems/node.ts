import { setOf } from "../base/collections";
import { dataReader, dependenciesAt, keysAt, stringsOf } from "./data";
import { ONLY_VERSION, type Ecosystem, type Runner } from "./ecosystem";

const SHARED_BUILT_INS = `add audit bin cache config create exec help info init install i licenses link list login logout
  outdated owner pack patch patch-commit publish rebuild remove rm uninstall unlink update upgrade up version whoami why`;

export const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

const npm: Runner = {
  kind: "script",
  folderOptions: setOf("--prefix -C"),
  packageOptions: setOf("--workspace -w"),
  valueOptions: setOf("--loglevel --registry --script-shell --cache --userconfig --tag --omit --include"),
  excusingOptions: setOf("--if-present -g --global"),
};

const pnpm: Runner = {
  kind: "script",
  folderOptions: setOf("--dir -C --prefix"),
  packageOptions: setOf("--filter -F --filter-prod"),
  valueOptions: setOf("--reporter --loglevel --workspace-concurrency --resume-from"),
  excusingOptions: setOf("--if-present -g --global"),
  builtIns:
    setOf(`${SHARED_BUILT_INS} access adduser approve-builds bugs c cat-file cat-index ci clean completion dedupe
        deploy deprecate dist-tag dlx docs doctor env fetch find-hash get home ignored-builds import install-test it la ll ln
        ls m multi patch-remove peers ping pkg prefix profile prune rb recursive repo root runtime sbom search self-update
        server set setup show star store team token un unpublish v view with`),
};

const yarn: Runner = {
  kind: "script",
  folderOptions: setOf("--cwd"),
  valueOptions: setOf("--mutex --registry"),
  excusingOptions: setOf("--if-present"),
  builtIns:
    setOf(`${SHARED_BUILT_INS} autoclean check constraints dedupe dlx env explain generate-lock-entry global import
        node npm plugin policies search set stage tag team unplug upgrade-interactive versions workspace workspaces`),
  runsBinaries: true,
};

const bun: Runner = {
  kind: "script",
  folderOptions: setOf("--cwd"),
  packageOptions: setOf("--filter -F"),
  valueOptions: setOf("--env-file --preload -r --config -c --port"),
  excusingOptions: setOf("--if-present -e --eval -p --print"),
  builtIns: setOf(`${SHARED_BUILT_INS} a build c ci completions feedback pm repl test x`),
  runsBinaries: true,
};

export const node: Ecosystem = {
  languages: {
    javascript: {
      names: "javascript",
      aliases: "js",
      extensions: ".js .jsx .mjs .cjs",
      hosts: ".ts .tsx .mts .cts .vue .svelte",
    },
    typescript: { names: "typescript", aliases: "ts", extensions: ".ts .tsx .mts .cts", hosts: ".vue .svelte" },
  },
  fileTypes: [
    { names: "react, jsx, tsx", extensions: ".tsx .jsx" },
    { names: "vue", extensions: ".vue" },
    { names: "svelte", extensions: ".svelte" },
    { names: "prisma", extensions: ".prisma" },
  ],
  manifests: "package.json",
  taskFiles: { script: dataReader(/^package\.json$/, "json", (data) => ({ tasks: keysAt(data, "scripts") })) },
  packageFiles: [
    dataReader(/^package\.json$/, "json", (data) => ({
      version: stringsOf(data.version)[0],
      dependencies: dependenciesAt(data, ...DEPENDENCY_FIELDS),
    })),
  ],
  alternatives: [
    "jest vitest mocha ava",
    "prettier @biomejs/biome oxfmt dprint",
    "eslint @biomejs/biome oxlint",
    "cypress @playwright/test",
    "webpack vite",
  ],
  packageManagers: {
    npm: { lockFiles: "package-lock.json npm-shrinkwrap.json", runner: npm },
    pnpm: { lockFiles: "pnpm-lock.yaml", runner: pnpm },
    yarn: { lockFiles: "yarn.lock", aliases: "yarn classic, yarn berry", runner: yarn },
    bun: { lockFiles: "bun.lock bun.lockb", runner: bun },
  },
  managerRole: "the package manager",
  launchers: "npx bunx",
  programs: "node tsc jest vitest nx turbo prisma drizzle-kit vercel netlify wrangler firebase supabase cdk",
  formatters: {
    prettier: { args: ["--write", "--ignore-unknown"] },
    eslint: { args: ["--fix"], extensions: ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte" },
    biome: { args: ["check", "--write", "--no-errors-on-unmatched"] },
    stylelint: { args: ["--fix"], extensions: ".css .scss .less" },
  },
  versions: {
    node: [
      { name: ".nvmrc", pattern: ONLY_VERSION },
      { name: ".node-version", pattern: ONLY_VERSION },
      { name: ".tool-versions", pattern: /^node(?:js)? +([\d.]+)\s*$/m },
      { name: "mise.toml", pattern: /^node *= *"([\d.]+)"/m },
    ],
    bun: [{ name: ".bun-version", pattern: ONLY_VERSION }],
  },
};

/** npm's own commands that do nothing but run the script of their name. */
export const SCRIPT_COMMANDS = setOf("test start");

/** Nearly always scripts, whatever arguments follow. */
export const USUAL_SCRIPTS = setOf(
  "build dev test lint format start typecheck check clean e2e preview generate migrate seed",
);

/** Binaries that a project may get from a package of another name, or through another package. */
export const USUAL_BINARIES = setOf(`
  tsc tsx ts-node tsup tsdown tsgo vue-tsc svelte-check svelte-kit vite vitest jest mocha ava c8 nyc playwright cypress eslint
  prettier biome oxlint oxfmt stylelint knip turbo nx lerna changeset commitlint cz husky lefthook lint-staged next nuxt nuxi
  astro ng nest expo eas remix storybook webpack rollup esbuild rspack rsbuild rstest prisma drizzle-kit knex typeorm sequelize
  supabase wrangler vercel netlify firebase cdk sst tauri electron cap vsce shadcn graphql-codegen node npx bunx
`);
