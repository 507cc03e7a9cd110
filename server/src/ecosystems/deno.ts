import { dataReader, keysAt, stringsOf } from "./data";
import type { Ecosystem } from "./ecosystem";

export const deno: Ecosystem = {
  manifests: "deno.json deno.jsonc",
  taskFiles: { "Deno task": dataReader(/^deno\.jsonc?$/, "json", (data) => ({ tasks: keysAt(data, "tasks") })) },
  packageFiles: [
    dataReader(/^deno\.jsonc?$/, "json", (data) => ({ version: stringsOf(data.version)[0], dependencies: [] })),
  ],
};
