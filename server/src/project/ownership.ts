/** The one test of whose text a file is. */
import type { ProjectPath } from "../base/project-paths";

/** A template is the project's own, but it is copied into other projects, whose files we do not know. */
export type Owner = "project" | "template" | "third-party";

/** Backups and archives count as a third party's, since nobody keeps them true. */
const THIRD_PARTY = /(?:^|\/)(?:skills|vendor(?:ed)?|third[_-]party|node_modules|archived?|[^/]*backups?)\//i;
const TEMPLATE = /(?:^|\/)_*(?:templates?|scaffolds?|skeletons?|boilerplates?|examples?|fixtures|testdata)_*\//i;

/** Takes the path of a file, or that of a folder with a final slash. A rule is the project's, whatever its folder is named. */
export function ownerOf(path: ProjectPath): Owner {
  const outer = path.replace(/(?<=^|\/)\.claude\/rules\/.*/, "");
  return THIRD_PARTY.test(outer) ? "third-party" : TEMPLATE.test(outer) ? "template" : "project";
}
