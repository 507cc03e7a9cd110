/** Makes a row fit a side bar of the default width. Its tooltip has all that is left out. */
import { joined } from "../wording";

/** In characters, for a label and its description together. */
export const ROW_ROOM = 29;
const MIN_LABEL_ROOM = 12;

/** Drops what all rules or all auto memory share, then the first folders, then the middle of the name. */
export function shortLabel(path: string, room: number): string {
  const label = path
    .replace(/^.*\/projects\/[^/]+\/(?=memory(?:\/|$))/, "")
    .replace(/(?<=^|[^~]\/)\.claude\/(?=rules\/)/, "");
  const names = label.split("/");
  const tails = names.map((_, start) => (start === 0 ? label : `…/${names.slice(start).join("/")}`));
  // The name of a CLAUDE.md says nothing without its folder.
  const shortest = names.slice(/^[A-Z]+\.md$/.test(names.at(-1) ?? "") ? -2 : -1).join("/");
  const fitting = [...tails.filter((tail) => tail.endsWith(shortest)), shortest].find(({ length }) => length <= room);
  const half = Math.floor((room - 1) / 2);
  return fitting ?? `${shortest.slice(0, room - 1 - half)}…${shortest.slice(-half)}`;
}

type Part = string | false | undefined;

/** The label gives way to the `needed` parts of the description. The `optional` ones are added where they fit whole. */
export function fitted(path: string, needed: readonly Part[], optional: readonly Part[] = []) {
  let description = joined(needed, " · ");
  const label = shortLabel(path, Math.max(MIN_LABEL_ROOM, ROW_ROOM - description.length));
  for (const part of optional) {
    const longer = joined([description, part], " · ");
    if (label.length + longer.length <= ROW_ROOM) description = longer;
  }
  return { label, description };
}
