/** Links, anchors and imports that led somewhere before the change, and lead nowhere since their text or their target moved. */
import { unique } from "../../base/collections";
import { basename } from "../../base/paths";
import type { Snapshot } from "../../snapshot/snapshot";
import { anchorsIn } from "../../syntax/anchors";
import { filesThatMayLinkInto, filesThatMayName, linksIn, type Link } from "../incoming-links";
import { placeOf, type FileLine } from "./fates";
import { isSharedFile } from "./loads";
import type { Quoter } from "./quotation";
import { documentAt, type SnapshotPair, type ChangedFile } from "./changed-files";
import type { Trace } from "./trace";

/** Its place is the new one of the link. */
export interface BrokenLink extends FileLine {
  readonly kind: "link";
  readonly form: Link["form"];
  /** As it is written. */
  readonly text: string;
  /** The file that it should lead to, if that is known. */
  readonly meant?: string;
}

export function brokenLinksIn(sides: SnapshotPair, traces: readonly Trace[], quote: Quoter): BrokenLink[] {
  const { before, after, pathAfter } = sides;
  const sources = traces.map(({ source }) => source);
  const sourceAt = new Map(sources.map((source) => [source.path, source]));
  // By the file that has a text now, the files that had it.
  const origins = new Map<string, Set<string>>();
  const addOrigin = (path: string, origin: string) =>
    origins.set(path, (origins.get(path) ?? new Set<string>()).add(origin));
  for (const { source, matches } of traces) {
    if (source.successor) addOrigin(source.successor.path, source.path);
    for (const { path, wasThere, mayBeQuoted } of matches.values())
      if (!wasThere && mayBeQuoted) addOrigin(path, source.path);
  }
  for (const path of filesLinkingInto(after, sources)) addOrigin(path, path);

  return [...origins].flatMap(([path, formerPaths]) => {
    const document = documentAt(after, path);
    const broken = document ? linksIn(after, path, document).filter((link) => !resolves(after, link)) : [];
    if (!document || broken.length === 0) return [];
    const sound = new Map<string, Link>();
    const known = new Set<string>();
    for (const former of formerPaths) {
      const old = documentAt(before, former);
      for (const link of old ? linksIn(before, former, old) : []) {
        // A link that stayed where it was, to a file that is no instruction, is for the checks to judge.
        const isConcerned = former !== path || sourceAt.has(before.workspace.realPath(link.target) ?? "");
        if (isConcerned && resolves(before, link)) sound.set(keyOf(link), link);
        else if (former === path) known.add(`${link.target}#${link.anchor ?? ""}`);
      }
    }
    return broken.flatMap((link): BrokenLink[] => {
      const old = known.has(`${link.target}#${link.anchor ?? ""}`) ? undefined : sound.get(keyOf(link));
      if (!old) return [];
      const candidates =
        link.anchor === undefined ? [pathAfter(old.target)] : [pathAfter(old.target), ...origins.keys()];
      const meant = candidates.find((target) => after.workspace.kindOf(target) && resolves(after, { ...link, target }));
      return [
        { kind: "link", ...placeOf({ path, document }, link), form: link.form, text: quote(document, link), meant },
      ];
    });
  });
}

/** It survives a link's being written from another folder, rightly or not. */
const keyOf = ({ form, target, anchor }: Link): string => `${form} ${anchor ?? basename(target)}`;

/** The shared files that may link to a source that is gone, or to a heading that one has lost. */
function filesLinkingInto(after: Snapshot, sources: readonly ChangedFile[]): string[] {
  const files = sources.flatMap(({ path, document, successor }) => {
    if (successor?.path !== path) return filesThatMayName(after, path);
    const hasLostAnchor = [...anchorsIn(document)].some((anchor) => !anchorsIn(successor.document).has(anchor));
    return hasLostAnchor ? filesThatMayLinkInto(after, path) : [];
  });
  return unique(files).filter((path) => isSharedFile(after, path));
}

function resolves(snapshot: Snapshot, { target, anchor }: Link): boolean {
  if (anchor === undefined) return snapshot.workspace.kindOf(target) !== undefined;
  const document = documentAt(snapshot, target);
  return document !== undefined && anchorsIn(document).has(anchor);
}
