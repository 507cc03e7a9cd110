/** What a project tells TypeScript in so many words. The compiler's defaults are not settings. */
import { parseJson, valueOf } from "../base/json-tree";
import { dirname, extname, foldersBetween, isInside, join, type AbsolutePath } from "../base/paths";
import { dataAt, stringsOf } from "../ecosystems/data";
import { textOf } from "../workspace/workspace";
import type { Project } from "./project";

export interface CompilerOption {
  readonly value: string;
  /** The file that sets it. */
  readonly path: AbsolutePath;
}

const TSCONFIG_FILES = ["tsconfig.json", "tsconfig.base.json", "jsconfig.json"];

/** The option that holds in a folder of the project, by the nearest file. */
export function compilerOptionAt(project: Project, folder: AbsolutePath, key: string): CompilerOption | undefined {
  const path = (isInside(project.root, folder) ? foldersBetween(project.root, folder).reverse() : [])
    .flatMap((above) => TSCONFIG_FILES.map((name) => join(above, name)))
    .find((candidate) => project.workspace.kindOf(candidate) === "file");
  return path === undefined ? undefined : optionIn(project, path, key, []);
}

function optionIn(
  project: Project,
  path: AbsolutePath,
  key: string,
  seen: readonly string[],
): CompilerOption | undefined {
  if (seen.includes(path) || !isInside(project.root, path)) return undefined;
  const values = valueOf(parseJson(textOf(project.workspace, path) ?? "", { allowTrailingComma: true }).tree);
  const value = dataAt(dataAt(values, "compilerOptions"), key);
  if (typeof value === "boolean" || typeof value === "number") return { value: String(value), path };
  // A package's file is left out: it may not be installed, and a reader would not find it at a glance.
  return stringsOf(dataAt(values, "extends"))
    .filter((base) => base.startsWith("."))
    .map((base) =>
      optionIn(project, join(dirname(path), extname(base) === ".json" ? base : `${base}.json`), key, [...seen, path]),
    )
    .findLast(Boolean);
}
