/** The changes of meaning that a match of plain words does not show. */
import { unique } from "../../base/collections";
import { basename, dirname, join } from "../../base/paths";
import { unescapedLink } from "../../syntax/mentions";
import { textOf } from "../../workspace/workspace";
import { wordRowOf } from "./alignment";
import type { ChangedFile, SnapshotPair } from "./changed-files";
import type { Fragment, WrittenPath } from "./fragments";
import type { Match } from "./trace";

/** Whether a fragment's sentence has gained words, its code has another letter case, or a path in it leads elsewhere. */
export function isAltered(sides: SnapshotPair, source: ChangedFile, old: Fragment, match: Match): boolean {
  const row = wordRowOf(match.document);
  const isRespelt = old.spellings.some(
    (spelling, offset) => spelling && spelling !== (row.spellings[match.position + offset] ?? spelling),
  );
  const holders = unique(row.fragments.slice(match.position, match.position + old.words.length));
  const paths = holders.flatMap(({ paths }) => paths);
  const isKept = (was: WrittenPath) => paths.some((now) => leadAlike(sides, was, source.path, now, match.path));
  return isRespelt || holders.some(match.hasNewWords) || !old.paths.every(isKept);
}

/** `from` and `to` are the files in which the two paths are written. */
function leadAlike(sides: SnapshotPair, was: WrittenPath, from: string, now: WrittenPath, to: string): boolean {
  const { before, after, pathAfter } = sides;
  const targetsOf = ({ path, isRelative }: WrittenPath, file: string) => {
    const folders = path.startsWith("/") ? [after.root] : [dirname(file), ...(isRelative ? [] : [after.root])];
    return path === "" ? [file] : folders.map((folder) => join(folder, unescapedLink(path).replace(/^\/+/, "")));
  };
  const [old, fresh] = [targetsOf(was, from), targetsOf(now, to)];
  if (old.some((target) => fresh.includes(target) || fresh.includes(pathAfter(target)))) return true;
  // A link that follows its section to another file keeps its anchor.
  const isEdited = (target: string) => textOf(before.workspace, target) !== textOf(after.workspace, target);
  if (was.anchor && was.anchor === now.anchor && old.some(isEdited)) return true;
  const existed = old.filter((target) => before.workspace.kindOf(target));
  // A link that a move has broken gets a caution of its own.
  if (was.path === now.path) return existed.length === 0 || !fresh.some((target) => after.workspace.kindOf(target));
  if (existed.length === 0) return `/${now.path}`.endsWith(`/${was.path}`) || was.path.endsWith(`/${now.path}`);
  return basename(was.path) === basename(now.path) && !existed.some((target) => after.workspace.kindOf(target));
}
