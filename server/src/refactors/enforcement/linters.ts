/** Tells whether the project's own linter plainly covers a rule about code. In doubt it does not. */
import { covers, type CodeRule } from "../../../../hooks/code/code-rule";
import { matchesAny } from "../../../../hooks/globs";
import { groupBy, unique } from "../../base/collections";
import { globMatcher } from "../../base/glob-matcher";
import { derived, lazy, memoize } from "../../base/memo";
import { foldersUpFrom, parentOf, type ProjectPath } from "../../base/project-paths";
import { listed } from "../../base/wording";
import { MANIFESTS } from "../../ecosystems";
import type { FileIndex } from "../../project/file-index";
import { ownerOf } from "../../project/ownership";
import type { Project } from "../../project/project";
import type { Snapshot } from "../../snapshot/snapshot";
import { TEST_CODE } from "./code/areas";
import { biome } from "./linters/biome";
import { clippy, rustc } from "./linters/clippy";
import { dart } from "./linters/dart";
import { eslint, oxlint } from "./linters/eslint";
import { golangci } from "./linters/golangci";
import { firstFileIn, textAt, type Bans, type Layer, type Lint, type Linter, type Setting } from "./linters/linter";
import { ruff } from "./linters/ruff";

const LINTERS = [eslint, biome, oxlint, ruff, clippy, rustc, golangci, dart];

/** A linter may exempt a few files of a package, such as its logger. It must check this share of the rest. */
const MIN_SHARE = 0.9;

/** Tools' settings and declarations, which projects seldom lint and rules seldom mean. */
const TOOLING = /(?:^|\/)(?:\.[^/]+|[^/]+\.config\.\w+|[^/]+\.d\.ts)(?:\/|$)/;
const TASK_FILES = ["package.json", "Makefile", "justfile", "Justfile", "Taskfile.yml", "mise.toml"];

/** A linter that exempts these still counts, and the words say so. */
const SIDE_FILES = { tests: TEST_CODE, scripts: ["**/{script,scripts}/**"] };

/** What a file's path says of it. This outlasts a save, as the index does. */
const traitsOf = derived((index: FileIndex) => {
  const packages = foldersWith(index, MANIFESTS);
  return memoize((file: ProjectPath) => ({
    isOwn: ownerOf(file) === "project" && !TOOLING.test(file),
    side: Object.entries(SIDE_FILES).find(([, globs]) => matchesAny(globs, file))?.[0],
    packageFolder: foldersUpFrom(parentOf(file)).find((folder) => packages.has(folder)),
  }));
});

const foldersWith = (index: FileIndex, names: readonly string[]): ReadonlySet<ProjectPath> =>
  new Set(names.flatMap((name) => index.filesNamed(name)).map(parentOf));

/** A pattern or an import of the rule, as a test of what a lint bans. */
type Subject = (bans: Bans) => boolean;

/** The words for the state of a rule whose every pattern and import is covered, such as "ESLint's no-console". */
export const linterFor = (rule: CodeRule, { project }: Snapshot): string | undefined =>
  answersOf(project)(JSON.stringify(rule));

/** The project outlasts a keystroke, and the rule's object does not. */
const answersOf = derived((project: Project) =>
  memoize((json: string) => {
    const rule = JSON.parse(json) as CodeRule;
    const subjects = [...(rule.code ?? []).map(codeSubject), ...(rule.imports ?? []).map(importSubject)];
    const scope = lazy(() => project.index.files.filter((file) => covers(rule, file)));
    const coverages = subjects.flatMap((subject) => coverageOf(project, subject, scope) ?? []);
    if (subjects.length === 0 || coverages.length < subjects.length) return undefined;
    const byLinter = groupBy(unique(coverages.flatMap(({ lints }) => lints)), ({ linter }) => linter.name);
    const names = [...byLinter].map(([name, lints]) => `${name}'s ${listed(lints.map(({ id }) => id))}`);
    const spared = Object.keys(SIDE_FILES).filter((side) => coverages.some(({ spares }) => spares(side)));
    return spared.length > 0 ? `${listed(names)}, outside ${listed(spared)}` : listed(names);
  }),
);

const tokensOf = (pattern: string) => `${(pattern.replace(/^\./, "").match(/\w+\*?|\S/g) ?? []).join(" ")} `;

function codeSubject(pattern: string): Subject {
  const tokens = tokensOf(pattern);
  return ({ code = [] }) => code.some((banned) => banned !== "" && tokens.startsWith(tokensOf(banned)));
}

function importSubject(name: string): Subject {
  return ({ imports = [] }) => imports.some((glob) => globMatcher(glob)?.(name));
}

function coverageOf(project: Project, subject: Subject, scope: () => readonly ProjectPath[]) {
  const candidates = lintsOf(project).filter((lint) => lint.possibleBans().some(subject));
  if (candidates.length === 0) return undefined;
  // The lints say which languages the subject belongs to.
  const files = scope().filter((file) => candidates.some((lint) => lint.checks(file)));
  const lintFor = memoize((file: ProjectPath) => candidates.find((lint) => subject(lint.bansIn(file))));
  const isCovered = (group: readonly ProjectPath[]) => group.filter(lintFor).length >= MIN_SHARE * group.length;
  const traits = traitsOf(project.index);
  const own = files.filter((file) => traits(file).isOwn);
  const bySide = groupBy(own, (file) => traits(file).side);
  const meant = [bySide.get(undefined), own, files].find((group) => group?.length);
  if (!meant || ![...groupBy(meant, (file) => traits(file).packageFolder).values()].every(isCovered)) return undefined;
  return {
    lints: unique(meant.flatMap((file) => lintFor(file) ?? [])),
    spares: (side: string) => !isCovered(bySide.get(side) ?? []),
  };
}

/** Each lint of each linter, as the project has configured it. */
const lintsOf = derived((project: Project) =>
  LINTERS.flatMap((linter) => {
    const folders = foldersWith(project.index, linter.configFiles);
    const configIn: (folder: ProjectPath) => Config | undefined = memoize((folder) => {
      const layers = folders.has(folder) && linter.layersIn(project, folder);
      if (layers) return { layers, failsOnWarnings: lazy(() => hasStrictCall(project, linter, folder)) };
      return folder === "" ? undefined : configIn(parentOf(folder));
    });
    const configs = lazy(() => unique([...folders].flatMap((folder) => configIn(folder) ?? [])));
    return linter.lints.map((lint) => configured(linter, lint, configIn, configs));
  }),
);

interface Config {
  readonly layers: readonly Layer[];
  readonly failsOnWarnings: () => boolean;
}

function configured(
  linter: Linter,
  lint: Lint,
  configIn: (folder: ProjectPath) => Config | undefined,
  configs: () => readonly Config[],
) {
  const settingsOf = memoize(({ layers }: Config) =>
    layers.flatMap(({ reaches, settingOf }): (Setting & Pick<Layer, "reaches">)[] => {
      const setting = settingOf(lint.id);
      return setting ? [{ ...setting, reaches }] : [];
    }),
  );
  const bansWith = memoize((options: Setting["options"]) => lint.bans(options ?? []));
  const checks = (file: ProjectPath) => (lint.files ?? linter.files).test(file);
  return {
    linter,
    id: lint.id,
    checks,
    possibleBans: lazy(() =>
      [
        undefined,
        ...configs()
          .flatMap(settingsOf)
          .map(({ options }) => options),
      ].map(bansWith),
    ),
    bansIn(file: ProjectPath): Bans {
      const config = checks(file) ? configIn(parentOf(file)) : undefined;
      const settings = (config ? settingsOf(config) : []).filter(({ reaches }) => reaches?.(file) ?? true);
      const level = settings.at(-1)?.level;
      // A warning that fails nothing stops nobody.
      const fails = level === "error" || (level === "warn" && config?.failsOnWarnings());
      return fails ? bansWith(settings.findLast(({ options }) => options)?.options) : {};
    },
  };
}

function hasStrictCall(project: Project, { strictCall }: Linter, folder: ProjectPath): boolean {
  const taskFiles = foldersUpFrom(folder).flatMap((above) =>
    TASK_FILES.flatMap((name) => firstFileIn(project, above, [name]) ?? []),
  );
  return [...taskFiles, ...project.index.filesUnder(".github/workflows")].some((file) =>
    textAt(project, file)
      .split("\n")
      .some((line) => !/^\s*#/.test(line) && strictCall?.test(line)),
  );
}
