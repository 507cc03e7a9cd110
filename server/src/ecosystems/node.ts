import { setOf } from "../base/collections";
import { dataReader, dependenciesAt, keysAt, stringsOf } from "./data";
import { ONLY_VERSION, type Ecosystem } from "./ecosystem";

export const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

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
  taskFiles: {
    script: dataReader(/^package\.json$/, "json", (data) => ({ tasks: keysAt(data, "scripts") })),
    package: {
      ...dataReader(/^package\.json$/, "json", (data) => ({ tasks: stringsOf(data.name) })),
      isProjectWide: true,
    },
  },
  packageFiles: [
    dataReader(/^package\.json$/, "json", (data) => ({
      version: stringsOf(data.version)[0],
      dependencies: dependenciesAt(data, ...DEPENDENCY_FIELDS),
    })),
  ],
  packageManagers: {
    npm: { lockFiles: "package-lock.json npm-shrinkwrap.json" },
    pnpm: { lockFiles: "pnpm-lock.yaml" },
    yarn: { lockFiles: "yarn.lock", aliases: "yarn classic, yarn berry" },
    bun: { lockFiles: "bun.lock bun.lockb" },
  },
  managerRole: "the package manager",
  launchers: "npx bunx",
  programs: "node tsc jest vitest nx turbo prisma drizzle-kit vercel netlify wrangler firebase supabase cdk",
  formatters: {
    prettier: { args: ["--write"], skipOthers: "--ignore-unknown" },
    eslint: { args: ["--fix"], extensions: ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte" },
    biome: { args: ["check", "--write"], skipOthers: "--no-errors-on-unmatched" },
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
