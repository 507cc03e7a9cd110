/** The lists that a report gives of a `TextDiff`. */
import { groupBy, unique } from "../base/collections";
import { counted, grouped, listed } from "../base/wording";
import { rankOf } from "../semantics/text-diff/loads";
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

/** What is lost comes first. No list is empty. */
export function textListsOf({ removed, moved, cautions }: TextDiff, style: Style): ReportList[] {
  const [lost, reworded] = [
    removed.filter(({ resembles }) => !resembles),
    removed.filter(({ resembles }) => resembles),
  ];
  // The list of files already tells how the loading of a whole file has changed.
  const told = moved.filter(({ path, to, loads }) => path !== to || (loads !== "launch" && loads !== "on-demand"));
  const moves = groupBy(
    told.toSorted((a, b) => rankOf(b) - rankOf(a)),
    ({ path, to, wasThere }) => [path, to, wasThere].join("\0"),
  );
  return [
    listOf(
      `Removed text (${linesIn(lost)})`,
      lost.map((text) => removalOf(text, style)),
      MAX_ITEMS,
    ),
    listOf(
      `Reworded text (${linesIn(reworded)})`,
      reworded.map((text) => removalOf(text, style)),
      MAX_REWORDED,
    ),
    listOf(
      `Moved text (${linesIn(told)})`,
      [...moves.values()].flatMap((texts) => moveOf(texts, style)),
      MAX_ITEMS,
    ),
    listOf(
      "Cautions",
      cautions.map((caution) => cautionInWords(caution, style)),
      MAX_ITEMS,
    ),
  ].filter(({ items }) => items.length > 0);
}

function listOf(title: string, items: readonly string[], limit: number): ReportList {
  const rest = items.length - limit;
  return {
    title,
    items: rest > 0 ? [...items.slice(0, limit), `And ${grouped(rest)} more, which the JSON format lists.`] : items,
  };
}

function linesIn(ranges: readonly OldRange[]): string {
  const lines = ranges.flatMap(({ path, line, endLine }) =>
    Array.from({ length: endLine - line + 1 }, (_, offset) => `${line + offset} ${path}`),
  );
  return counted(unique(lines).length, "line");
}

function removalOf(removed: RemovedText, style: Style): string {
  const { text, endLine, resembles } = removed;
  const old = `${placeIn(style, removed, endLine)} ${excerptIn(style, text, MAX_QUOTED)}`;
  return resembles
    ? `${old} resembles ${placeIn(style, resembles)} ${excerptIn(style, resembles.text, MAX_QUOTED)}`
    : old;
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
