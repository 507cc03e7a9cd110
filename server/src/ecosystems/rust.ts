import { dataAt, dataReader, dependenciesAt, stringsOf } from "./data";
import type { Ecosystem } from "./ecosystem";

export const rust: Ecosystem = {
  languages: { rust: { names: "rust", extensions: ".rs" } },
  manifests: "Cargo.toml",
  packageFiles: [
    dataReader(/^Cargo\.toml$/, "toml", (data) => ({
      version: stringsOf(dataAt(data, "workspace.package.version") ?? dataAt(data, "package.version"))[0],
      dependencies: dependenciesAt(data, "dependencies", "dev-dependencies", "workspace.dependencies"),
    })),
  ],
  programs: "cargo",
  formatters: { rustfmt: { args: [], extensions: ".rs" } },
};
