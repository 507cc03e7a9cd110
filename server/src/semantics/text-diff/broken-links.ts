/** Links, anchors and imports that led somewhere before the change, and lead nowhere since their text or their target moved. */
import { unique } from "../../base/collections";
import { basename, dirname, join } from "../../base/paths";
import type { Span } from "../../base/span";
import type { Snapshot } from "../../snapshot/snapshot";
import { anchorLinksIn, anchorsIn } from "../../syntax/anchors";
import type { Document } from "../../syntax/document";
import { mentionsIn, unescapedLink } from "../../syntax/mentions";
import { textOf } from "../../workspace/workspace";
import { resolveImport } from "../imports/import-graph";
import { placeOf, type FileLine } from "./fates";
import { isIgnored } from "./loads";
import { markdownFilesOf } from "./markdown-files";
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

interface Link extends Span {
  readonly form: "link" | "anchor" | "import";
  readonly target: string;
  readonly anchor?: string;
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
    for (const { path, wasThere } of matches.values()) if (!wasThere) addOrigin(path, source.path);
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

/** The files that may link to a source that is gone, or to a heading that one has lost. */
function filesLinkingInto(after: Snapshot, sources: readonly ChangedFile[]): string[] {
  const spellings = unique(
    sources.flatMap(({ path, document, successor }) => {
      if (successor?.path !== path) return basename(path);
      return [...anchorsIn(document)].some((anchor) => !anchorsIn(successor.document).has(anchor)) ? ".md#" : [];
    }),
  );
  if (spellings.length === 0) return [];
  const names = unique(sources.flatMap(({ path }) => [basename(path), "CLAUDE.md"]));
  return markdownFilesOf(after).filter((path) => {
    const text = textOf(after.workspace, path) ?? "";
    const mayLink = spellings.some((spelling) => text.includes(spelling)) && names.some((name) => text.includes(name));
    return mayLink && (after.inventory().files.has(path) || !isIgnored(after, path));
  });
}

function linksIn(snapshot: Snapshot, path: string, document: Document): Link[] {
  const { workspace, root } = snapshot;
  const targetOf = (written: string, isFromRoot = false) =>
    isFromRoot || written.startsWith("/") ? join(root, written.replace(/^\/+/, "")) : join(dirname(path), written);
  const links = mentionsIn(document).flatMap(({ form, start, end, path: written, isFromRoot }): Link[] =>
    form === "link" ? [{ form, start, end, target: targetOf(written, isFromRoot) }] : [],
  );
  const anchors = anchorLinksIn(document).flatMap(({ start, end, path: written, anchor }): Link[] => {
    const target = written === "" ? path : targetOf(unescapedLink(written));
    // A missing file is reported once, as a link.
    if (!target.endsWith(".md") || workspace.kindOf(target) !== "file") return [];
    return [{ form: "anchor", start, end: end + 1 + anchor.length, target, anchor: unescapedLink(anchor) }];
  });
  const imports = snapshot.inventory().files.has(path) ? document.imports() : [];
  return [
    ...links,
    ...anchors,
    ...imports.map((found): Link => ({
      form: "import",
      start: found.start,
      end: found.end,
      target: resolveImport(workspace, path, found),
    })),
  ].sort((a, b) => a.start - b.start);
}

function resolves(snapshot: Snapshot, { target, anchor }: Link): boolean {
  if (anchor === undefined) return snapshot.workspace.kindOf(target) !== undefined;
  const document = documentAt(snapshot, target);
  return document !== undefined && anchorsIn(document).has(anchor);
}
