import { foldersUpFrom, parentOf, type ProjectPath } from "../../../base/project-paths";
import { dataAt, entriesAt, stringsOf } from "../../../ecosystems/data";
import type { Project } from "../../../project/project";
import { BIOME_LINTS, SCRIPT_FILES } from "./javascript-lints";
import {
  allOff,
  atAnyDepth,
  dataIn,
  firstFileIn,
  globTest,
  listOf,
  MAX_EXTENDS,
  type FileTest,
  type Layer,
  type Linter,
  type Setting,
} from "./linter";

const FILES = ["biome.json", "biome.jsonc"];

/** The group of each recommended lint, and its level since Biome 2. Before that, all were errors. */
const RECOMMENDED = new Map<string, { group: string; level: Setting["level"] }>([
  ["noExplicitAny", { group: "suspicious", level: "warn" }],
  ["noDebugger", { group: "suspicious", level: "error" }],
  ["noGlobalEval", { group: "security", level: "error" }],
]);

export const biome: Linter = {
  name: "Biome",
  files: SCRIPT_FILES,
  lints: BIOME_LINTS,
  configFiles: FILES,
  strictCall: /biome.*--error-on-warnings/,
  layersIn(project, folder) {
    const file = firstFileIn(project, folder, FILES);
    if (file === undefined) return undefined;
    const configs = withBases(project, file, 0);
    const overrides = configs.flatMap((config) => listOf(dataAt(config, "overrides")));
    return [
      recommendedLayer(configs),
      ...configs.map((config) => layerOf(config)),
      ...overrides.map((override) => layerOf(override, selectionOf(folder, override))),
      ...configs
        .flatMap((config) => [dataAt(config, "files"), dataAt(config, "linter")])
        .map((section) => selectionOf(folder, section))
        .map((isSelected) => allOff((path) => !isSelected(path))),
    ];
  },
};

/** A configuration after those that it extends. One that cannot be read is undefined. */
function withBases(project: Project, file: ProjectPath | undefined, depth: number): unknown[] {
  if (file === undefined || depth > MAX_EXTENDS) return [undefined];
  const config = dataIn(project, file, "json");
  const rootFile = foldersUpFrom(parentOf(file))
    .slice(1)
    .map((above) => firstFileIn(project, above, FILES))
    .findLast(Boolean);
  const bases = stringsOf(dataAt(config, "extends")).map((base) =>
    base === "//" ? rootFile : firstFileIn(project, parentOf(file), [base]),
  );
  return [...bases.flatMap((base) => withBases(project, base, depth + 1)), config];
}

function recommendedLayer(configs: readonly unknown[]): Layer {
  const isVersion1 = /\/1\.\d/.test(stringsOf(dataAt(configs.at(-1), "$schema")).join());
  return {
    settingOf(lint) {
      const { group, level } = RECOMMENDED.get(lint) ?? {};
      const switches = configs.flatMap((config) =>
        ["recommended", "preset", `${group ?? ""}.recommended`].map((key) => dataAt(config, `linter.rules.${key}`)),
      );
      if (!level || configs.includes(undefined) || switches.includes(false) || switches.includes("none"))
        return undefined;
      return { level: isVersion1 ? "error" : level };
    },
  };
}

function layerOf(config: unknown, reaches?: FileTest): Layer {
  if (dataAt(config, "linter.enabled") === false) return allOff(reaches);
  const groups = entriesAt(config, "linter.rules");
  return {
    reaches,
    settingOf(lint) {
      const own = groups.map(([, group]) => dataAt(group, lint)).find((value) => value !== undefined);
      const value =
        own ?? groups.find(([name, group]) => name === RECOMMENDED.get(lint)?.group && typeof group === "string")?.[1];
      if (value === undefined) return undefined;
      const level = dataAt(value, "level") ?? value;
      return {
        level: level === "error" || level === "warn" ? level : "off",
        options: listOf(dataAt(value, "options")),
      };
    },
  };
}

/** Biome 2 has `includes`, where Biome 1 had `include` and `ignore`. */
function selectionOf(folder: ProjectPath, section: unknown): FileTest {
  const older = (key: string) => stringsOf(dataAt(section, key)).map(atAnyDepth);
  const globs = [
    ...stringsOf(dataAt(section, "includes")),
    ...older("include"),
    ...older("ignore").map((glob) => `!${glob}`),
  ];
  return globTest(folder, globs.every((glob) => glob.startsWith("!")) ? ["**", ...globs] : globs);
}
