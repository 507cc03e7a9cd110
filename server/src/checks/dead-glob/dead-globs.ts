/** The globs of a rule that match no file of the project. */
import { isInside, join, relative } from "../../base/paths";
import type { Removal } from "../../evidence/removals";
import { literalNamesOf, namedPathOf, WILDCARD } from "../../loading/glob-parts";
import { alone, RulePaths, type Glob } from "../../loading/rule-paths";
import { firstMatch } from "../../project/glob-search";
import { movedTo } from "../../project/moved-to";
import { ownerOf } from "../../project/ownership";
import { kindBySpelling } from "../../project/path-kind";
import type { Project } from "../../project/project";
import { mayMatchUnlisted } from "../../project/unlisted-matches";

export interface DeadGlob<Item extends Glob> {
  readonly glob: Item;
  /** The file or folder that it names, if that is gone. Without one, it only waits for a kind of file. */
  readonly gone?: string;
}

/** `folders` are those from which the globs start: several, if the rule is linked into several. */
export function findDeadGlobs<Item extends Glob>(
  project: Project,
  folders: readonly string[],
  globs: readonly Item[],
): DeadGlob<Item>[] {
  const [folder] = folders;
  const { workspace, root, index } = project;
  if (folder === undefined || index.listing.truncated || !folders.every((base) => isInside(root, base))) return [];
  if (ownerOf(`${relative(root, folder)}/`) !== "project") return [];
  const isAlive = (glob: Glob) =>
    folders.some(
      (base) =>
        firstMatch(index, relative(root, base), alone(glob)) !== undefined ||
        glob.patterns.some((pattern) => mayMatchUnlisted(project, base, pattern)),
    );
  const alive = new Set(globs.filter(isAlive));
  const liveStems = new Set([...alive].map(stemOf));
  return globs
    .filter((glob) => !alive.has(glob))
    .map((glob) => {
      const named = namedPathOf(glob.text);
      const isThere = named === "" || workspace.kindOf(join(folder, named)) === "folder";
      return isThere || liveStems.has(stemOf(glob)) ? { glob } : { glob, gone: named };
    });
}

/** A choice in braces that names a folder which is gone, in a glob that other choices keep alive. */
export function goneChoice(project: Project, folder: string, glob: Glob): string | undefined {
  const { root, index } = project;
  if (glob.patterns.length < 2 || !/\}.*\//.test(glob.text) || !isInside(root, folder)) return undefined;
  const depth = glob.text.slice(0, glob.text.indexOf("{")).split("/").length;
  return glob.patterns
    .filter((pattern) => !mayMatchUnlisted(project, folder, pattern))
    .map((pattern) => pattern.split("/").slice(0, depth).join("/"))
    .find((named) => !WILDCARD.test(named) && !firstMatch(index, relative(root, folder), RulePaths.of([named])));
}

const stemOf = ({ text }: Glob): string => text.replace(/(?<=[^/])\.[\w{},]+$/, "");

/** The glob for the only place to which a file or a folder can have moved. */
export function movedGlob(
  { index }: Project,
  base: string,
  glob: string,
  gone: string,
  removal?: Removal,
): string | undefined {
  const rest = glob.replace(/^\//, "").slice(literalNamesOf(glob).join("/").length);
  const prefix = base === "" ? "" : `${base}/`;
  const isInBase = (path: string) => path.startsWith(prefix);
  const found = removal
    ? removal.successor
    : movedTo(index, gone, kindBySpelling(index, gone + (rest && "/")), isInBase);
  const place = found !== undefined && isInBase(found) ? found.slice(prefix.length) : undefined;
  const moved = place && place.replace(/[[\]]/g, "\\$&") + rest;
  return moved && firstMatch(index, base, RulePaths.of([moved])) ? moved : undefined;
}
