import { ONLY_VERSION, type Ecosystem } from "./ecosystem";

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
  managerRole: "the Python package manager",
  launchers: "pip3",
  programs: "python python3 pytest alembic twine",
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
