import { dataAt, dataReader, dependenciesAt, keysAt, stringsOf } from "./data";
import type { Ecosystem } from "./ecosystem";

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "workspace.dependencies"];

export const rust: Ecosystem = {
  languages: { rust: { names: "rust", extensions: ".rs" } },
  manifests: "Cargo.toml",
  taskFiles: {
    "Cargo package": {
      // A dependency can be picked too.
      ...dataReader(/^Cargo\.toml$/, "toml", (data) => ({
        tasks: [...stringsOf(dataAt(data, "package.name")), ...keysAt(data, ...DEPENDENCY_TABLES)],
      })),
      isProjectWide: true,
    },
  },
  packageFiles: [
    dataReader(/^Cargo\.toml$/, "toml", (data) => ({
      version: stringsOf(dataAt(data, "workspace.package.version") ?? dataAt(data, "package.version"))[0],
      dependencies: dependenciesAt(data, ...DEPENDENCY_TABLES),
    })),
  ],
  programs: "cargo",
  formatters: { rustfmt: { args: [], extensions: ".rs" } },
};
