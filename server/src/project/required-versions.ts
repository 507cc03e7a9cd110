/** Which versions of a runtime or a package manager a project asks for. Paths are relative to the root. */
import { isRecord } from "../base/collections";
import { join } from "../base/paths";
import { below, foldersUpFrom } from "../base/project-paths";
import { VERSION_FILES } from "../ecosystems";
import { textOf } from "../workspace/workspace";
import { declaredManagerIn } from "./package-managers";
import { packageAt } from "./packages";
import type { Project } from "./project";
import { parseRanges, type VersionRange } from "./version-ranges";

export interface RequiredVersion {
  readonly source: string;
  /** As it is written there. */
  readonly text: string;
  readonly ranges: readonly VersionRange[];
  /** A pin picks one version to work with. Anything else says which are supported. */
  readonly isPin: boolean;
}

/** What the nearest folder that says anything about the tool says. */
export function requiredVersions(project: Project, folder: string, tool: string): RequiredVersion[] {
  for (const above of foldersUpFrom(folder)) {
    const found = [...inManifest(project, above, tool), ...inVersionFiles(project, above, tool)]
      .map((required) => ({ ...required, ranges: parseRanges(required.text) }))
      .filter(({ ranges }) => ranges.length > 0);
    if (found.length > 0) return found;
  }
  return [];
}

type WrittenVersion = Omit<RequiredVersion, "ranges">;

function inManifest(project: Project, folder: string, tool: string): WrittenVersion[] {
  const source = below(folder, "package.json") ?? "";
  const fields = packageAt(project, folder).manifest?.fields;
  const declared = declaredManagerIn(project, folder);
  const inField = (field: unknown, isPin: boolean) =>
    isRecord(field) && typeof field[tool] === "string" ? [{ source, text: field[tool], isPin }] : [];
  return [
    ...inField(fields?.engines, false),
    ...inField(fields?.volta, true),
    ...(declared?.name === tool ? [{ source, text: declared.version, isPin: true }] : []),
  ];
}

function inVersionFiles({ workspace, root }: Project, folder: string, tool: string): WrittenVersion[] {
  return (VERSION_FILES.get(tool) ?? []).flatMap(({ name, pattern, operator }) => {
    const source = below(folder, name) ?? "";
    const version = pattern.exec(textOf(workspace, join(root, source)) ?? "")?.[1];
    return version ? [{ source, text: (operator ?? "") + version, isPin: operator === undefined }] : [];
  });
}
