/** ESLint, with flat and older configurations, and oxlint, whose configuration has the older form. */
import { isRecord } from "../../../base/collections";
import { derived, memoize } from "../../../base/memo";
import { foldersUpFrom, parentOf, type ProjectPath } from "../../../base/project-paths";
import { dataAt, stringsOf } from "../../../ecosystems/data";
import { packageAt, packagesOf } from "../../../project/packages";
import type { Project } from "../../../project/project";
import { ESLINT_LINTS, SCRIPT_FILES, TYPESCRIPT_FILES } from "./javascript-lints";
import {
  allOff,
  atAnyDepth,
  dataIn,
  firstFileIn,
  globTest,
  listOf,
  MAX_EXTENDS,
  textAt,
  type FileTest,
  type Layer,
  type Linter,
  type Setting,
} from "./linter";
import { exportsOf, LibraryValue, UNKNOWN } from "./static-module";

const FLAT_FILES = ["js", "mjs", "cjs", "ts", "mts", "cts"].map((extension) => `eslint.config.${extension}`);
const OLDER_FILES = [".js", ".cjs", ".yaml", ".yml", ".json", ""].map((extension) => `.eslintrc${extension}`);
const OXLINT_FILES = [".oxlintrc.json", ".oxlintrc.jsonc", "oxlint.config.ts"];

const TYPESCRIPT_RULES = { "no-explicit-any": "error", "ban-ts-comment": "error", "no-namespace": "error" };

/** By the name under which a preset is imported or extended. Others are taken to leave our lints alone. */
const PRESETS: readonly (readonly [name: RegExp, rules: Record<string, string>])[] = [
  [/^(?:@eslint\/js\.configs\.|eslint:)recommended$/, { "no-debugger": "error" }],
  [
    /^(?:typescript-eslint|@typescript-eslint\/eslint-plugin)\.configs\.(?:flat\/)?(?:recommended|strict)(?!.*only$)[\w-]*$/i,
    TYPESCRIPT_RULES,
  ],
  [/^plugin:@typescript-eslint\/(?:recommended|strict)(?:-type-checked)?$/, TYPESCRIPT_RULES],
  [/^(?:eslint-config-)?next\/typescript$/, TYPESCRIPT_RULES],
];

function presetNamed(name: string): object | undefined {
  const rules = PRESETS.find(([pattern]) => pattern.test(name))?.[1];
  return rules && { rules, parsesTypeScript: rules === TYPESCRIPT_RULES };
}

export const eslint: Linter = {
  name: "ESLint",
  files: SCRIPT_FILES,
  lints: ESLINT_LINTS,
  configFiles: [...FLAT_FILES, ...OLDER_FILES, "package.json"],
  strictCall: /(?:eslint|next lint).*--max-warnings[= ]0\b/,
  layersIn(project, folder) {
    const flat = firstFileIn(project, folder, FLAT_FILES);
    if (flat !== undefined) return flatLayers(project, flat);
    // Where there is a flat configuration, ESLint reads no other.
    const isBelowFlat = foldersUpFrom(folder).some((above) => firstFileIn(project, above, FLAT_FILES));
    return isBelowFlat ? undefined : cascadingLayers(project, folder);
  },
};

export const oxlint: Linter = {
  name: "oxlint",
  files: SCRIPT_FILES,
  lints: ESLINT_LINTS,
  configFiles: OXLINT_FILES,
  strictCall: /oxlint.*(?:--deny-warnings|--max-warnings[= ]0\b)/,
  layersIn(project, folder) {
    const file = firstFileIn(project, folder, OXLINT_FILES);
    return file === undefined ? undefined : olderLayers(project, file, configIn(project, file), []);
  },
};

function flatLayers(project: Project, file: ProjectPath): Layer[] {
  const folder = parentOf(file);
  const blocks = blocksOf(project, file, configIn(project, file), (glob) => glob);
  const isGlobalIgnore = ({ config }: Block) =>
    isRecord(config) && Object.keys(config).every((key) => key === "ignores" || key === "name");
  const ignored = blocks.filter(isGlobalIgnore).flatMap(({ config }) => stringsOf(dataAt(config, "ignores")));
  // By itself, ESLint checks only JavaScript.
  const typed = blocks.filter(
    ({ config }) => dataAt(config, "parsesTypeScript") || /ts/.test(stringsOf(dataAt(config, "files")).join()),
  );
  const isUnparsed: FileTest = (path) => TYPESCRIPT_FILES.test(path) && !typed.some(({ reaches }) => reaches(path));
  return [...blocks.map(layerOf), allOff(globTest(folder, ignored)), allOff(isUnparsed)];
}

function cascadingLayers(project: Project, folder: ProjectPath): Layer[] | undefined {
  const own = firstFileIn(project, folder, OLDER_FILES);
  const manifest = firstFileIn(project, folder, ["package.json"]);
  const config = own ? configIn(project, own) : manifest && packageAt(project, folder).manifest?.fields.eslintConfig;
  const file = own ?? manifest;
  if (!config || !file) return undefined;
  const above = dataAt(config, "root") === true ? [] : foldersUpFrom(folder).slice(1);
  const inherited = above.reduce<Layer[] | undefined>(
    (found, next) => found ?? cascadingLayers(project, next),
    undefined,
  );
  const ignored = textAt(project, firstFileIn(project, folder, [".eslintignore"])).match(/^[^#\s]\S*/gm) ?? [];
  return [...(inherited ?? []), ...olderLayers(project, file, config, ignored)];
}

function olderLayers(project: Project, file: ProjectPath, config: unknown, ignored: readonly string[]): Layer[] {
  const globs = [...ignored, ...stringsOf(dataAt(config, "ignorePatterns"))].map(atAnyDepth);
  return [...blocksOf(project, file, config, atAnyDepth).map(layerOf), allOff(globTest(parentOf(file), globs))];
}

interface Block {
  readonly config: unknown;
  readonly reaches: FileTest;
}

/** One list can hold another many times over. */
const MAX_BLOCKS = 2000;

/** The objects of a configuration in the order in which they apply: each after what it extends, and before its overrides. */
function blocksOf(project: Project, file: ProjectPath, top: unknown, anchored: (glob: string) => string): Block[] {
  const blocks: Block[] = [];
  let visits = 0;
  const test = (globs: unknown) => globTest(parentOf(file), stringsOf(globs).map(anchored));
  const visit = (config: unknown, from: ProjectPath, outer: FileTest, depth: number): void => {
    if (config instanceof LibraryValue || ++visits > MAX_BLOCKS) return;
    if (Array.isArray(config)) return config.forEach((item) => visit(item, from, outer, depth));
    if (typeof config === "string" && depth < MAX_EXTENDS) {
      const base = moduleAt(project, from, config);
      if (base === undefined) return visit(presetNamed(config) ?? [], from, outer, depth);
      return visit(base === UNKNOWN ? base : configIn(project, base), base === UNKNOWN ? from : base, outer, depth + 1);
    }
    const excluded = ["ignores", "excludedFiles", "excludeFiles"].flatMap((key) => listOf(dataAt(config, key)));
    const files = dataAt(config, "files");
    if (!isRecord(config) || [...listOf(files), ...excluded].some((glob) => typeof glob !== "string")) {
      const isHarmless = isRecord(config) && !config.rules && !config.extends;
      if (!isHarmless) blocks.push({ config: { rules: UNKNOWN }, reaches: outer });
      return;
    }
    const [isIncluded, isExcluded] = [test(files ?? "**"), test(excluded)];
    const reaches = memoize((path: ProjectPath) => outer(path) && isIncluded(path) && !isExcluded(path));
    visit(listOf(config.extends), from, reaches, depth);
    blocks.push({ config, reaches });
    visit(listOf(config.overrides), from, reaches, depth);
  };
  visit(top, file, () => true, 0);
  return visits > MAX_BLOCKS ? [] : blocks;
}

function layerOf({ config, reaches }: Block): Layer {
  const rules = dataAt(config, "rules");
  if (rules === UNKNOWN) return allOff(reaches);
  const entries = Object.entries(isRecord(rules) ? rules : {});
  return {
    reaches,
    settingOf(lint) {
      // A project turns a core rule off to use a plugin's rule of the same name.
      const settings = entries
        .filter(([id]) => id === lint || id.endsWith(`/${lint}`))
        .map(([, value]) => settingFrom(value));
      return settings.find(({ level }) => level !== "off") ?? settings[0];
    },
  };
}

const LEVELS = new Map<unknown, Setting["level"]>([
  ["error", "error"],
  ["deny", "error"],
  [2, "error"],
  ["warn", "warn"],
  [1, "warn"],
]);

function settingFrom(value: unknown): Setting {
  const [level, ...options] = listOf(value);
  const isReadable = !options.some((option) => option === UNKNOWN || listOf(dataAt(option, "allow")).includes(UNKNOWN));
  return { level: (isReadable && LEVELS.get(level)) || "off", options: options.length > 0 ? options : undefined };
}

function configIn(project: Project, file: ProjectPath): unknown {
  return dataAt(modulesOf(project)(file), "default") ?? UNKNOWN;
}

const modulesOf = derived((project: Project) => {
  const loading = new Set<ProjectPath>();
  const load: (file: ProjectPath) => unknown = memoize((file) => {
    if (!SCRIPT_FILES.test(file)) return { default: dataIn(project, file, "json") ?? dataIn(project, file, "yaml") };
    if (loading.has(file)) return UNKNOWN;
    loading.add(file);
    return exportsOf(textAt(project, file), {
      load(specifier) {
        const module = moduleAt(project, file, specifier);
        if (module === undefined) return new LibraryValue(specifier);
        return module === UNKNOWN ? module : load(module);
      },
      valueOf: presetNamed,
      // The helpers of configurations, such as `defineConfig`, join their arguments.
      call: (name, given) => (name.endsWith(".globalIgnores") ? { ignores: given[0] } : given),
    });
  });
  return load;
});

/** The project's file that a specifier names. Undefined for a library. */
function moduleAt(project: Project, from: ProjectPath, specifier: string): ProjectPath | typeof UNKNOWN | undefined {
  const fileAt = (folder: ProjectPath, path: string) =>
    firstFileIn(
      project,
      folder,
      ["", ".js", ".mjs", ".cjs", ".json", "/index.js"].map((ending) => path + ending),
    ) ?? UNKNOWN;
  if (specifier.startsWith(".")) return fileAt(parentOf(from), specifier);
  if (!/config/.test(specifier)) return undefined;
  const [, name, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const holder = packagesOf(project).find(({ manifest }) => manifest?.name === name);
  if (!holder?.manifest) return undefined;
  const { exports, main = "index" } = holder.manifest.fields;
  const entry = isRecord(exports) ? exports[`.${subpath}`] : exports;
  const [path = ""] = stringsOf([entry, dataAt(entry, "import"), dataAt(entry, "default"), subpath || main]);
  return fileAt(holder.folder, path);
}
