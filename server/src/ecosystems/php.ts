import { dataReader, dependenciesAt, keysAt, stringsOf } from "./data";
import type { Ecosystem } from "./ecosystem";

export const php: Ecosystem = {
  languages: { php: { names: "php", extensions: ".php" } },
  manifests: "composer.json",
  programs: "php",
  taskFiles: {
    "Composer script": dataReader(/^composer\.json$/, "json", (data) => ({ tasks: keysAt(data, "scripts") })),
  },
  packageFiles: [
    dataReader(/^composer\.json$/, "json", (data) => ({
      version: stringsOf(data.version)[0],
      dependencies: dependenciesAt(data, "require", "require-dev"),
    })),
  ],
};
