import { countLeading } from "./collections";

/** A stretch of a text in UTF-16 offsets, with the end left out. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const FILE_START: Span = { start: 0, end: 0 };

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Whether a cursor at the offset is in the span or at one of its ends. */
export const touches = (span: Span, offset: number): boolean => span.start <= offset && offset <= span.end;

export const spanOf = ({ start, end }: Span): Span => ({ start, end });

export const shift = <Item extends Span>(item: Item, by: number): Item => ({
  ...item,
  start: item.start + by,
  end: item.end + by,
});

export const textAt = (text: string, span: Span): string => text.slice(span.start, span.end);

/** The items of a sorted list that start in a span. */
export function startingIn<Item extends { readonly start: number }>(
  sorted: readonly Item[],
  { start, end }: Span,
): readonly Item[] {
  const before = (offset: number) => countLeading(sorted, (item) => item.start < offset);
  return sorted.slice(before(start), before(end));
}

/** Sorted. Of two that overlap, the one that starts first stays, and then the shorter. */
export function withoutOverlaps<Item extends Span>(items: readonly Item[]): Item[] {
  const kept: Item[] = [];
  for (const item of items.toSorted((a, b) => a.start - b.start || a.end - b.end))
    if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item);
  return kept;
}
