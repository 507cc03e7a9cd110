/** The one test of whose text a file is. */
import { VENDORED } from "../../../hooks/code/exemptions";
import type { ProjectPath } from "../base/project-paths";

/** A template is the project's own, but it is copied into other projects, whose files we do not know. */
export type Owner = "project" | "template" | "third-party";

/** Backups and archives count as a third party's, since nobody keeps them true. */
const SET_ASIDE = /(?:^|\/)(?:skills|archived?|[^/]*backups?)\//i;
/** Among the sources, a folder with one of those names is a module like any other. */
const AMONG_SOURCES = /^(?:[^./][^/]*\/)*?(?:src|lib|apps?|packages|crates|internal|pkg|services)\/(?:[^./][^/]*\/)*/;
const TEMPLATE = /(?:^|\/)_*(?:templates?|scaffolds?|skeletons?|boilerplates?|examples?|fixtures|testdata)_*\//i;

/** Takes the path of a file, or that of a folder with a final slash. A rule is the project's, whatever its folder is named. */
export function ownerOf(path: ProjectPath): Owner {
  const outer = path.replace(/(?<=^|\/)\.claude\/rules\/.*/, "");
  if (VENDORED.test(outer) || SET_ASIDE.test(outer.replace(AMONG_SOURCES, ""))) return "third-party";
  return TEMPLATE.test(outer) ? "template" : "project";
}
