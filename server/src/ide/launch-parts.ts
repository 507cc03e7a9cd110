/** What every conversation starts with, part by part, for the map. */
import { sum } from "../base/collections";
import type { Entry } from "../loading/entry";
import type { LaunchPart, ListedKind, SectionRow } from "../protocol";
import { givenIn } from "../semantics/given";
import { maskOf } from "../snapshot/project-mask";
import type { Snapshot } from "../snapshot/snapshot";
import { sectionsOf } from "./context-view";

export function launchPartsOf(snapshot: Snapshot, numberOf: (path: string) => number): LaunchPart[] {
  const mask = maskOf(snapshot);
  const [{ entries, descriptions }] = givenIn(snapshot, snapshot.contextFor([]));

  function partOfFile(entry: Entry): LaunchPart {
    const [source, sent] = [numberOf(entry.realPath), snapshot.sentOf(entry)];
    const endLine =
      sent.cutAt === undefined ? Infinity : snapshot.documentOf(entry).lines().positionAt(sent.cutAt).line;
    const partsOf = (rows: readonly SectionRow[]): LaunchPart[] =>
      rows
        .filter(({ range }) => range.start.line < endLine)
        .map(({ title, tokens, range, sections }) => ({
          name: mask.over(title),
          tokens: Math.min(tokens, sent.tokens()),
          place: { source, line: range.start.line + 1 },
          parts: partsOf(sections),
        }));
    const parts = partsOf(sectionsOf(entry, snapshot));
    return { name: snapshot.label(entry.realPath), tokens: sent.tokens(), place: { source }, parts };
  }

  function partOfListing(name: string, kinds: readonly ListedKind[]): LaunchPart {
    const listing = descriptions.filter(({ kind }) => kinds.includes(kind));
    const parts = listing.map(({ name, path, tokens }) => ({
      name: mask.over(name),
      tokens,
      place: { source: numberOf(path) },
      parts: [],
    }));
    return { name, tokens: sum(parts, ({ tokens }) => tokens), parts };
  }

  return [
    ...entries.map(partOfFile),
    partOfListing("Descriptions of skills", ["skill", "command"]),
    partOfListing("Descriptions of subagents", ["agent"]),
  ];
}
