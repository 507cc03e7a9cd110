/** The lists that a report gives of a `TextDiff`. */
import { groupBy, unique } from "../base/collections";
import { counted, grouped, listed } from "../base/wording";
import { rankOf } from "../semantics/text-diff/loads";
import { MAX_FOLDERS } from "../semantics/text-diff/markdown-files";
import type { MovedText, OldRange, RemovedText, TextDiff } from "../semantics/text-diff/text-diff";
import { cautionInWords, excerptIn, loadsInWords, placeIn, type Style } from "../semantics/text-diff/wording";

export interface ReportList {
  readonly title: string;
  readonly items: readonly string[];
}

const MAX_ITEMS = 40;
/** An edit matters less than a loss. */
const MAX_REWORDED = 10;
const MAX_RANGES = 4;
const MAX_QUOTED = 140;
const PARTIAL_SEARCH = `Files that git ignores were searched only in the ${grouped(MAX_FOLDERS)} shallowest folders, so removed text may be in a deeper one.`;

/** What is lost comes first. No list is empty. */
export function textListsOf({ removed, moved, cautions, isSearchPartial }: TextDiff, style: Style): ReportList[] {
  const lost = removed.filter(({ reworded }) => !reworded);
  const reworded = removed.filter(({ reworded }) => reworded);
  const removals = (texts: readonly RemovedText[], limit: number) =>
    gravestFirstIfCut(limit, texts).map((text) => removalOf(text, style));
  // The list of files already tells how the loading of a whole file has changed.
  const told = moved.filter(({ path, to, loads }) => path !== to || (loads !== "launch" && loads !== "on-demand"));
  const moves = groupBy(
    told.toSorted((a, b) => rankOf(b) - rankOf(a)),
    ({ path, to, wasThere }) => [path, to, wasThere].join("\0"),
  );
  const listOf = (title: string, items: readonly string[], limit: number): ReportList => {
    const rest = `And ${grouped(items.length - limit)} more, which ${style.name("rulelens diff")} lists with ${style.name("--format json")}.`;
    return { title, items: items.length > limit ? [...items.slice(0, limit), rest] : items };
  };
  return [
    listOf(`Removed text (${linesIn(lost)})`, removals(lost, MAX_ITEMS), MAX_ITEMS),
    listOf(`Probably reworded (${linesIn(reworded)})`, removals(reworded, MAX_REWORDED), MAX_REWORDED),
    listOf(
      `Moved text (${linesIn(told)})`,
      [...moves.values()].flatMap((texts) => moveOf(texts, style)),
      MAX_ITEMS,
    ),
    listOf(
      "Cautions",
      [...(isSearchPartial ? [PARTIAL_SEARCH] : []), ...cautions.map((caution) => cautionInWords(caution, style))],
      MAX_ITEMS,
    ),
  ].filter(({ items }) => items.length > 0);
}

function linesIn(ranges: readonly OldRange[]): string {
  const lines = ranges.flatMap(({ path, line, endLine }) =>
    Array.from({ length: endLine - line + 1 }, (_, offset) => `${line + offset} ${path}`),
  );
  return counted(unique(lines).length, "line");
}

/** Where a list has to be cut, it keeps the orders, and before them what no longer reaches Claude at all. */
function gravestFirstIfCut(limit: number, texts: readonly RemovedText[]): readonly RemovedText[] {
  const weightOf = ({ hasOrder, reworded }: RemovedText) => Number(hasOrder) + (reworded?.loads === "never" ? 2 : 0);
  return texts.length > limit ? texts.toSorted((a, b) => weightOf(b) - weightOf(a)) : texts;
}

function removalOf(removed: RemovedText, style: Style): string {
  const { path, text, endLine, reworded, displaced } = removed;
  const old = `${placeIn(style, removed, endLine)} ${excerptIn(style, text, MAX_QUOTED)}`;
  if (displaced) {
    const under = (label?: string) => (label === undefined ? "" : ` under ${excerptIn(style, label)}`);
    const was = displaced.wasUnder === undefined ? "" : ` stood${under(displaced.wasUnder)}, and`;
    return `${old}${was} now stands at ${placeIn(style, displaced)}${under(displaced.isUnder)}`;
  }
  if (!reworded) return old;
  const isElsewhere = reworded.path !== path && reworded.loads !== "launch";
  const loading = isElsewhere ? `, in a file which ${loadsInWords(reworded, style)}` : "";
  return `${old} resembles ${placeIn(style, reworded)} ${excerptIn(style, reworded.text, MAX_QUOTED)}${loading}`;
}

/** The texts all went from one file to one other. */
function moveOf(texts: readonly MovedText[], style: Style): string[] {
  const [first] = texts;
  if (!first) return [];
  const places = unique(texts.map((text) => placeIn(style, text, text.endLine)));
  const rest = places.length - MAX_RANGES;
  const from = listed(rest > 0 ? [...places.slice(0, MAX_RANGES), counted(rest, "more range")] : places);
  const to = placeIn(style, { path: first.to, line: first.toLine });
  const verb =
    first.path === first.to
      ? "stayed in its file"
      : first.wasThere
        ? `went, but also stands at ${to}`
        : `moved to ${to}`;
  return [`${from} ${verb}, which ${loadsInWords(first, style)}.`];
}
