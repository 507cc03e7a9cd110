/** Holds a file's listings against the project, and keeps those that only repeat it. */
import { countLeading } from "../../base/collections";
import { textAt, type Span } from "../../base/span";
import { sourcesAround, tasksIn } from "../../project/tasks";
import { says } from "../../prose/sentence";
import { listingsIn, type Listing } from "../../semantics/listings";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { saysLittle, TRAPS } from "./lessons";

export interface CopiedListing extends Listing {
  /** With its heading or its label, if that would be left with nothing under it. */
  readonly whole: Span;
}

/** A directory tree may name a few files that are ignored or gone. With more, it is a plan or a pattern. */
const MIN_SHARE_PRESENT = 0.7;

export function copiedListingsIn({ path, document, folder }: MemoryFile, snapshot: Snapshot): CopiedListing[] {
  const own = snapshot.inProject(folder);
  if (own === undefined || snapshot.inProject(path) === undefined) return [];
  const { index } = snapshot;
  const isCopy = ({ of, names }: Listing) => {
    if (of !== "files") {
      const sources = sourcesAround(index, of, own);
      return sources.some((source) => names.every((name) => tasksIn(snapshot.project, of, source).names.has(name)));
    }
    const present = names.filter((name) => index.foldersNamed(name).length > 0 || index.filesNamed(name).length > 0);
    return present.length >= names.length * MIN_SHARE_PRESENT;
  };
  return listingsIn(document).flatMap((listing) => {
    if (!saysLittle(listing)) return [];
    const { label, whole } = labelAround(document, listing.block);
    // "Never edit these:" or "Before a push:" makes a rule of the list.
    return !says(label, ...TRAPS, "patternTitles") && isCopy(listing) ? [{ ...listing, whole }] : [];
  });
}

function labelAround(document: Document, block: Block): { label: string; whole: Span } {
  const blocks = document.blocks();
  const at = countLeading(blocks, ({ start }) => start < block.start);
  const before = blocks[at - 1];
  const introduction = before?.kind === "paragraph" ? textAt(document.text, before) : "";
  const isLabel = /^[^\n]{0,80}[:：][*_]*$/.test(introduction);
  const start = isLabel && before ? before.start : block.start;
  const section = document.sectionAt(block.start);
  const fillsSection =
    section &&
    section.level > 1 &&
    blocks[at - (isLabel ? 2 : 1)] === section.heading &&
    (blocks[at + 1]?.start ?? Infinity) >= section.end;
  return {
    label: `${section?.title ?? ""} ${introduction}`,
    whole: fillsSection ? section : { start, end: block.end },
  };
}
