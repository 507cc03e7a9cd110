/** Makes a row fit a side bar of the default width. Its tooltip has all that is left out. */
import { joined } from "../wording";

/** In letters of average width, for a label and its description together, with room for a badge. */
export const ROW_ROOM = 29;
const MIN_LABEL_ROOM = 12;

const WIDTHS: readonly (readonly [letters: RegExp, width: number])[] = [
  [/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\uff00-\uff60…]/u, 1.9],
  [/[mwMW%@]/, 1.6],
  [/[\p{Lu}~]/u, 1.25],
  [/[ijlftr.,:;/'·() -]/, 0.65],
];

/** The editor's font is proportional, and a name in capitals is half as wide again as one in small letters. */
export const widthOf = (words: string): number =>
  Array.from(words).reduce((sum, letter) => sum + (WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? 1.1), 0);

/** Drops the end, if it must. */
export function shortText(words: string, room: number): string {
  if (widthOf(words) <= room) return words;
  let left = room - widthOf("…");
  const kept = Array.from(words).filter((letter) => (left -= widthOf(letter)) >= 0);
  return `${kept.join("").trimEnd()}…`;
}

/** Drops what all rules or all auto memory share, then the first folders, then ".md", then the end of the name. */
export function shortLabel(path: string, room: number): string {
  const label = path
    .replace(/^.*\/projects\/[^/]+\/(?=memory(?:\/|$))/, "")
    .replace(/(?<=^|[^~]\/)\.claude\/(?=rules\/|skills\/)/, "");
  const names = label.split("/");
  const tails = names.map((_, start) => (start === 0 ? label : `…/${names.slice(start).join("/")}`));
  // The name of a CLAUDE.md says nothing without its folder.
  const shortest = names.slice(/^[A-Z]+\.md$/.test(names.at(-1) ?? "") ? -2 : -1).join("/");
  const fitting = [...tails.filter((tail) => tail.endsWith(shortest)), shortest].find((tail) => widthOf(tail) <= room);
  return fitting ?? shortText(shortest.replace(/\.md$/, ""), room);
}

type Part = string | false | undefined;

/** The label gives way to the `needed` parts of the description. The `optional` ones are added where they fit whole. */
function fittedBy(shorten: (words: string, room: number) => string) {
  return (words: string, needed: readonly Part[], optional: readonly Part[] = []) => {
    let description = joined(needed, " · ");
    const label = shorten(words, Math.max(MIN_LABEL_ROOM, ROW_ROOM - widthOf(description)));
    for (const part of optional) {
      const longer = joined([description, part], " · ");
      if (widthOf(label + longer) <= ROW_ROOM) description = longer;
    }
    return { label, description };
  };
}

/** For a row that is named by a path. */
export const fitted = fittedBy(shortLabel);

/** For a row that is named by a title, in which a slash parts no folders. */
export const fittedTitle = fittedBy(shortText);
