import { parentOf, type ProjectPath } from "../../../base/project-paths";
import { dataAt, entriesAt, keysAt, stringsOf } from "../../../ecosystems/data";
import type { Project } from "../../../project/project";
import {
  allOff,
  atAnyDepth,
  banning,
  dataIn,
  firstFileIn,
  globTest,
  MAX_EXTENDS,
  type Layer,
  type Linter,
} from "./linter";

const FILES = [".ruff.toml", "ruff.toml", "pyproject.toml"];
const DEFAULT_SELECTION = ["E4", "E7", "E9", "F"];
/** These lints keep quiet in a project that must run on a Python 3 before this one. */
const LEAST_VERSIONS: Readonly<Record<string, number>> = { UP006: 9, UP007: 10, UP045: 10 };
const typing = (...names: string[]) => names.flatMap((name) => [name, `typing.${name}`]);

export const ruff: Linter = {
  name: "Ruff",
  files: /\.pyi?$/,
  lints: [
    banning("T201", "print"),
    banning("T203", "pprint"),
    banning("T100", "breakpoint", "pdb.set_trace"),
    banning("E722", "except:"),
    banning("F403", "from _ import *", "import *"),
    banning("UP006", ...typing("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")),
    banning("UP007", ...typing("Union")),
    banning("UP045", ...typing("Optional")),
    banning("S102", "exec"),
    banning("S307", "eval"),
    banning("DTZ003", "datetime.utcnow", "datetime.datetime.utcnow"),
    {
      id: "TID251",
      bans(options) {
        const names = stringsOf(options);
        return { code: names, imports: names.flatMap((name) => [name, `${name}.*`]) };
      },
    },
  ],
  configFiles: FILES,
  layersIn(project, folder) {
    const file = firstFileIn(project, folder, FILES);
    const configs = withBases(project, file, 0);
    if (configs.at(-1) === undefined) return undefined;
    if (configs.includes(undefined)) return [];
    // Older files have the linter's settings at the top.
    const sections = configs.flatMap((config) => [config, dataAt(config, "lint")]);
    const test = (globs: readonly string[]) => globTest(folder, globs.map(atAnyDepth));
    const exempted = sections
      .flatMap((section) => entriesAt(section, "per-file-ignores", "extend-per-file-ignores"))
      .map(([glob, selectors]): Layer => ({
        reaches: test(glob.startsWith("!") ? ["**", glob] : [glob]),
        settingOf: (lint) => (precisionOf(stringsOf(selectors), lint) > 0 ? { level: "off" } : undefined),
      }));
    const excluded = sections.flatMap((section) => stringsAt(section, "exclude", "extend-exclude"));
    const included = sections.flatMap((section) => stringsAt(section, "include"));
    return [
      selectionLayer(
        configs,
        sections.flatMap((section) => keysAt(section, "flake8-tidy-imports.banned-api")),
      ),
      ...exempted,
      versionLayer(project, folder, configs),
      allOff(test(excluded)),
      ...(included.length > 0 ? [allOff(test(["**", ...included.map((glob) => `!${glob}`)]))] : []),
    ];
  },
};

function withBases(project: Project, file: ProjectPath | undefined, depth: number): unknown[] {
  if (file === undefined || depth > MAX_EXTENDS) return [undefined];
  const data = dataIn(project, file, "toml");
  const config = file.endsWith("pyproject.toml") ? dataAt(data, "tool.ruff") : data;
  const [base] = stringsAt(config, "extend");
  return [...(base ? withBases(project, firstFileIn(project, parentOf(file), [base]), depth + 1) : []), config];
}

function selectionLayer(configs: readonly unknown[], bannedNames: readonly string[]): Layer {
  const isSelected = (lint: string) =>
    configs.reduce<boolean>(
      (wasSelected, config) => {
        const precision = (...keys: string[]) =>
          precisionOf(stringsAt(config, ...keys, ...keys.map((key) => `lint.${key}`)), lint);
        const [selected, ignored] = [precision("select", "extend-select"), precision("ignore", "extend-ignore")];
        const startsAnew = (dataAt(config, "select") ?? dataAt(config, "lint.select")) !== undefined;
        return selected + ignored > 0 ? selected > ignored : wasSelected && !startsAnew;
      },
      precisionOf(DEFAULT_SELECTION, lint) > 0,
    );
  return { settingOf: (lint) => (isSelected(lint) ? { level: "error", options: bannedNames } : undefined) };
}

function versionLayer(project: Project, folder: ProjectPath, configs: readonly unknown[]): Layer {
  const manifest = dataIn(project, firstFileIn(project, folder, ["pyproject.toml"]), "toml");
  const targets = [
    ...stringsAt(manifest, "project.requires-python"),
    ...configs.flatMap((config) => stringsAt(config, "target-version")),
  ];
  const version = Number(/^(?:py3|[>~=]= *3\.)(\d+)/.exec(targets.at(-1) ?? "py39")?.[1] ?? 0);
  return { settingOf: (lint) => (version < (LEAST_VERSIONS[lint] ?? 0) ? { level: "off" } : undefined) };
}

/** Zero if no selector takes the lint. The most precise one decides, and "T" takes T201 but not TID251. */
function precisionOf(selectors: readonly string[], lint: string): number {
  const takes = (selector: string) => lint.startsWith(selector) && !/^[A-Z]/.test(lint.slice(selector.length));
  return Math.max(
    0,
    ...selectors.map((selector) => (selector === "ALL" ? 1 : takes(selector) ? selector.length + 1 : 0)),
  );
}

const stringsAt = (data: unknown, ...places: string[]) => places.flatMap((keys) => stringsOf(dataAt(data, keys)));
