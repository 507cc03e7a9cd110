/** The lists that a report gives of a `TextDiff`. */
import { groupBy, unique } from "../base/collections";
import { counted, grouped, listed } from "../base/wording";
import { rankOf } from "../semantics/text-diff/loads";
import { MAX_IGNORED_FOLDERS } from "../semantics/text-diff/markdown-files";
import type { MovedText, OldRange, RemovedText, TextDiff } from "../semantics/text-diff/text-diff";
import { cautionInWords, excerptIn, linkIn, loadsInWords, placeIn, type Style } from "../semantics/text-diff/wording";

export interface ReportList {
  readonly title: string;
  readonly items: readonly string[];
}

const MAX_ITEMS = 40;
/** An edit matters less than a loss. */
const MAX_REWORDED = 10;
/** An editor has room for more, and its user no JSON to turn to. */
const MAX_IN_EDITOR = 1000;
const MAX_RANGES = 4;
const MAX_QUOTED = 140;
/** No link leads to removed text, so an editor shows much more of it. */
const MAX_QUOTED_IN_EDITOR = 2000;
const PARTIAL_SEARCH = `Of the folders that git ignores, only the ${grouped(MAX_IGNORED_FOLDERS)} shallowest were searched, so removed text may be in a deeper one.`;

/** What is lost comes first. No list is empty. */
export function textListsOf({ removed, moved, cautions, isSearchPartial }: TextDiff, style: Style): ReportList[] {
  const [maxItems, maxReworded] = style.link ? [MAX_IN_EDITOR, MAX_IN_EDITOR] : [MAX_ITEMS, MAX_REWORDED];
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
    const where = style.link ? "" : `, which ${style.name("rulelens diff")} lists with ${style.name("--format json")}`;
    const rest = `And ${grouped(items.length - limit)} more${where}.`;
    return { title, items: items.length > limit ? [...items.slice(0, limit), rest] : items };
  };
  return [
    listOf(`Removed text (${linesIn(lost)})`, removals(lost, maxItems), maxItems),
    listOf(`Probably reworded (${linesIn(reworded)})`, removals(reworded, maxReworded), maxReworded),
    listOf(
      `Moved text (${linesIn(told)})`,
      [...moves.values()].flatMap((texts) => moveOf(texts, style)),
      maxItems,
    ),
    listOf(
      "Cautions",
      [...(isSearchPartial ? [PARTIAL_SEARCH] : []), ...cautions.map((caution) => cautionInWords(caution, style))],
      maxItems,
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
  // In an editor, the old words and the new stand one above the other.
  const [limit, gap] = style.link ? [MAX_QUOTED_IN_EDITOR, "\\\n  "] : [MAX_QUOTED, " "];
  const old = `${placeIn(style, removed, endLine)} ${excerptIn(style, text, limit)}`;
  if (displaced) {
    const under = (label?: string) => (label === undefined ? "" : ` under ${excerptIn(style, label)}`);
    const was = displaced.wasUnder === undefined ? "" : ` was${under(displaced.wasUnder)}, and`;
    return `${old}${was} is now at ${linkIn(style, displaced)}${under(displaced.isUnder)}`;
  }
  if (!reworded) return old;
  const isElsewhere = reworded.path !== path && reworded.loads !== "launch";
  const loading = isElsewhere ? `, in a file which ${loadsInWords(reworded, style)}` : "";
  return `${old}${gap}resembles ${linkIn(style, reworded)} ${excerptIn(style, reworded.text, limit)}${loading}`;
}

/** The texts all went from one file to one other. */
function moveOf(texts: readonly MovedText[], style: Style): string[] {
  const [first] = texts;
  if (!first) return [];
  const places = unique(texts.map((text) => placeIn(style, text, text.endLine)));
  const rest = places.length - MAX_RANGES;
  const from = listed(rest > 0 ? [...places.slice(0, MAX_RANGES), counted(rest, "more range")] : places);
  const to = linkIn(style, { path: first.to, line: first.toLine });
  const verb =
    first.path === first.to
      ? "stayed in its file"
      : first.wasThere
        ? `was removed, but the same text is at ${to}`
        : `moved to ${to}`;
  return [`${from} ${verb}, which ${loadsInWords(first, style)}.`];
}
