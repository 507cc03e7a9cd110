/** Holds a file's stated settings and listings against the project, and keeps those that only repeat it. */
import { countLeading, groupBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { sourcesAround, tasksIn } from "../../project/tasks";
import { toolSettingsAt, type ToolSetting } from "../../project/tool-settings";
import { isExample } from "../../prose/heading-context";
import { says } from "../../prose/sentence";
import { listingsIn, type Listing } from "../../semantics/listings";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";
import { saysLittle, TRAPS } from "./lessons";
import { settingsStating, statedSettingsOf } from "./stated-settings";

export interface RepeatedSetting {
  readonly statement: Statement;
  readonly settings: readonly ToolSetting[];
}

export interface CopiedListing extends Listing {
  /** With its heading or its label, if that would be left with nothing under it. */
  readonly whole: Span;
}

/** A directory tree may name a few files that are ignored or gone. With more, it is a plan or a pattern. */
const MIN_SHARE_PRESENT = 0.7;
/** These tools have no say over such files, so a rule for them repeats nothing. */
const OTHER_LANGUAGE = /\b(?:python|py|go|golang|rust|rs|java|kotlin|ruby|php|sql|swift|shell|bash|c#|c\+\+)(?!\w)/i;

const statesSettings = derived((document: Document) =>
  document.statements().some((statement) => statedSettingsOf(statement).length > 0),
);

export function repeatedSettingsIn(file: MemoryFile, snapshot: Snapshot): RepeatedSetting[] {
  const { document, folder } = file;
  if (snapshot.inProject(file.path) === undefined) return [];
  if (!statesSettings(document)) return [];
  const all = toolSettingsAt(snapshot.project, folder);
  const isForOtherLanguage = ({ section, leadIns }: Statement) =>
    OTHER_LANGUAGE.test([section?.title, leadIns[0]?.text, document.text.slice(0, document.bodyStart)].join(" "));

  return [...groupBy(document.statements(), ({ block }) => block)].flatMap(([block, statements]) => {
    if (block.parent?.kind === "item" && block.parent.children.length > 1) return [];
    const repeats = statements.map((statement) => ({
      statement,
      settings: settingsStating(statedSettingsOf(statement), all),
    }));
    // Any other sentence beside them may be their reason.
    if (repeats.some(({ settings }) => settings.length === 0)) return [];
    return repeats.filter(({ statement }) => !isExample(statement) && !isForOtherLanguage(statement));
  });
}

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
