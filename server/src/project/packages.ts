/** The project's package.json files, and the scripts that they define. */
import { isRecord } from "../base/collections";
import { parseObject } from "../base/json-tree";
import { derived } from "../base/memo";
import { join } from "../base/paths";
import { foldersUpFrom, parentOf } from "../base/project-paths";
import { DEPENDENCY_FIELDS } from "../ecosystems/node";
import type { FileText } from "../workspace/workspace";
import type { FileIndex } from "./file-index";
import type { Project } from "./project";

export interface Manifest {
  readonly name?: string;
  /** Each script's command, by its name. */
  readonly scripts: ReadonlyMap<string, string>;
  /** Of every kind. */
  readonly dependencies: readonly string[];
  /** The commands that the package itself provides. */
  readonly binaries: readonly string[];
  /** The whole of it, for the rarer fields. */
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface Package {
  /** Relative to the root. */
  readonly folder: string;
  /** Undefined if it cannot be read. */
  readonly manifest?: Manifest;
}

/** Relative to the root. */
const packageFoldersOf = derived((index: FileIndex): ReadonlySet<string> => {
  const manifests = index.filesWithName((name) => name === "package.json");
  return new Set(manifests.filter((file) => !file.includes("node_modules/")).map(parentOf));
});

/** Reads every package.json: where the nearest will do, `packagesAround` is far cheaper. */
export const packagesOf = derived((project: Project): readonly Package[] =>
  [...packageFoldersOf(project.index)].map((folder) => packageAt(project, folder)),
);

/** The packages that hold a folder, nearest first. The folder is relative to the root. */
export function packagesAround(project: Project, folder: string): Package[] {
  return foldersUpFrom(folder)
    .filter((above) => project.index.has(above === "" ? "package.json" : `${above}/package.json`))
    .map((above) => packageAt(project, above));
}

export function packageAt({ workspace, root }: Project, folder: string): Package {
  const file = workspace.read(join(join(root, folder), "package.json"));
  return { folder, manifest: "text" in file ? manifestOf(file) : undefined };
}

const manifestOf = derived(({ text }: FileText): Manifest | undefined => {
  const fields = parseObject(text);
  if (!fields) return undefined;
  const name = typeof fields.name === "string" ? fields.name : undefined;
  const entries = (field: string) => Object.entries(isRecord(fields[field]) ? fields[field] : {});
  const keys = (field: string) => entries(field).map(([key]) => key);
  return {
    name,
    scripts: new Map(
      entries("scripts").map(([script, command]) => [script, typeof command === "string" ? command : ""]),
    ),
    dependencies: DEPENDENCY_FIELDS.flatMap(keys),
    binaries: typeof fields.bin === "string" && name ? [name.replace(/^@.*\//, "")] : keys("bin"),
    fields,
  };
});
