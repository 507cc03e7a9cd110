/** What the project's manifests say of its own version and of its dependencies, in any ecosystem. */
import { groupBy } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { derived, memoize } from "../base/memo";
import { basename, join } from "../base/paths";
import { parentOf, type ProjectPath } from "../base/project-paths";
import { escapeRegExp } from "../base/wording";
import { PACKAGE_FILES } from "../ecosystems";
import type { PackageFacts } from "../ecosystems/ecosystem";
import { textOf } from "../workspace/workspace";
import type { FileIndex } from "./file-index";
import { ownerOf } from "./ownership";
import type { Project } from "./project";

export interface Dependency {
  readonly name: string;
  /** As the manifest writes them. */
  readonly versions: string;
  readonly source: ProjectPath;
}

const MAX_MANIFESTS = 500;

const readerOf = (name: string) => PACKAGE_FILES.find((reader) => reader.name.test(name));

/** The shallowest first. */
export const manifestsOf = derived((index: FileIndex) =>
  index
    .filesWithName((name) => readerOf(name) !== undefined)
    .filter((file) => ownerOf(file) !== "third-party")
    .sort((a, b) => a.split("/").length - b.split("/").length),
);

const factsOf = derived(({ workspace, root }: Project) =>
  memoize((source: ProjectPath) => packageFactsIn(source, textOf(workspace, join(root, source)) ?? "")),
);

/** As prose and manifests both spell it: "Next.js" is `next`, and "Angular" is `@angular/core`. */
export const packageKeyOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^@?([\w-]+)\/(?:core|framework|test|\1)$|^@biomejs\/(biome)$/, "$1$2")
    .replace(/[^a-z\d]/g, "")
    .replace(/(?<=...)(?:js|css)$/, "");

/** By `packageKeyOf`. Empty in a project with too many manifests to read. */
export const dependenciesOf = derived((project: Project): ReadonlyMap<string, readonly Dependency[]> => {
  const sources = manifestsOf(project.index);
  const all = (sources.length > MAX_MANIFESTS ? [] : sources).flatMap((source) =>
    (factsOf(project)(source)?.dependencies ?? []).map(([name, versions]) => ({ name, versions, source })),
  );
  return groupBy(all, ({ name }) => packageKeyOf(name));
});

/** Of the package in a folder. Xcode keeps it one folder down. */
export function ownVersionOf(
  project: Project,
  folder: ProjectPath,
): { version: string; source: ProjectPath } | undefined {
  const sources = manifestsOf(project.index).filter(
    (source) => parentOf(source.replace(/\.xcodeproj\/.*/, "")) === folder,
  );
  return sources.flatMap((source) => {
    const version = factsOf(project)(source)?.version;
    return version === undefined ? [] : { version, source };
  })[0];
}

/** Reads any text of a manifest, such as an older one. */
export const packageFactsIn = (source: ProjectPath, text: string): PackageFacts | undefined =>
  readerOf(basename(source))?.read(text);

/** `package.json:12`, for the first line that has the text. */
export function placeIn({ workspace, root }: Project, source: ProjectPath, text: string): string {
  const content = textOf(workspace, join(root, source)) ?? "";
  const at = content.search(new RegExp(`(?<![\\w/@.-])${escapeRegExp(text)}(?![\\w/-])`));
  return at < 0 ? source : `${source}:${new LineIndex(content).lineAt(at) + 1}`;
}
