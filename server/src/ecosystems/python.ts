import { dataAt, dataReader, dependenciesAt, dependenciesMatching, entriesAt, keysAt, stringsOf } from "./data";
import { ONLY_VERSION, type Ecosystem } from "./ecosystem";

const REQUIREMENT = /^(\w[\w.-]*)(?:\[.*?\])? *([^;#\r\n]*)/gm;

/** Installers make no difference between the cases of letters, or between `-`, `_` and `.`. */
export const normalExtra = (name: string): string => name.toLowerCase().replace(/[_.]/g, "-");

export const python: Ecosystem = {
  languages: { python: { names: "python", aliases: "py", extensions: ".py .pyi" } },
  manifests: "pyproject.toml setup.py",
  packageManagers: {
    uv: { lockFiles: "uv.lock" },
    poetry: { lockFiles: "poetry.lock" },
    pdm: { lockFiles: "pdm.lock" },
    pipenv: { lockFiles: "Pipfile.lock" },
    pip: { aliases: "pip3" },
    conda: {},
  },
  taskFiles: {
    "Poe task": dataReader(/^pyproject\.toml$/, "toml", (data) => ({
      tasks:
        !dataAt(data, "tool.poe") || dataAt(data, "tool.poe.include") || dataAt(data, "tool.poe.include_script")
          ? ["*"]
          : keysAt(data, "tool.poe.tasks"),
    })),
    extra: {
      ...dataReader(/^pyproject\.toml$/, "toml", (data) => {
        const isDynamic = !data.project || stringsOf(dataAt(data, "project.dynamic")).includes("optional-dependencies");
        return {
          tasks: [
            ...keysAt(data, "project.optional-dependencies", "tool.poetry.extras").map(normalExtra),
            ...(isDynamic ? ["*"] : []),
          ],
        };
      }),
      isProjectWide: true,
    },
  },
  packageFiles: [
    dataReader(/^pyproject\.toml$/, "toml", (data) => {
      const groups = entriesAt(data, "project.optional-dependencies", "dependency-groups").map(([, group]) => group);
      const lists = [dataAt(data, "project.dependencies"), dataAt(data, "tool.uv.dev-dependencies"), ...groups];
      const poetry = [
        "dependencies",
        "dev-dependencies",
        ...keysAt(data, "tool.poetry.group").map((name) => `group.${name}.dependencies`),
      ];
      return {
        version: stringsOf(dataAt(data, "project.version") ?? dataAt(data, "tool.poetry.version"))[0],
        dependencies: [
          ...dependenciesMatching(REQUIREMENT, lists.flatMap(stringsOf).join("\n")),
          ...dependenciesAt(dataAt(data, "tool.poetry"), ...poetry),
        ],
      };
    }),
    { name: /^requirements.*\.txt$/, read: (text) => ({ dependencies: dependenciesMatching(REQUIREMENT, text) }) },
  ],
  managerRole: "the Python package manager",
  launchers: "pip3",
  programs: "python python3 pytest mypy pyright tox nox pre-commit prek alembic twine",
  formatters: {
    ruff: { args: ["format"], extensions: ".py .pyi" },
    black: { args: [], extensions: ".py .pyi" },
    isort: { args: [], extensions: ".py .pyi" },
  },
  versions: {
    python: [
      { name: "pyproject.toml", pattern: /^(?:requires-)?python *= *["']([^"'\n]+)/m, operator: "" },
      { name: ".python-version", pattern: ONLY_VERSION },
      { name: ".tool-versions", pattern: /^python +([\d.]+)\s*$/m },
    ],
  },
};
