/** Accounts for the text that Claude had before a change: what is gone, what has moved, and when that loads now. */
import { lazy, memoize } from "../../base/memo";
import { maskOf } from "../../snapshot/project-mask";
import type { Snapshot } from "../../snapshot/snapshot";
import { pathsAfter } from "../paths-after";
import { brokenLinksIn, type BrokenLink } from "./broken-links";
import { danglingReferencesIn, type DanglingReference } from "./dangling-references";
import { departedOrdersIn, type DepartedOrders } from "./departed-orders";
import { lineOf, placeOf, stretchesOf, type FileLine, type Stretch } from "./fates";
import type { Loads } from "./loads";
import { unlistedMarkdownOf } from "./markdown-files";
import { isOrder } from "./orders";
import { outsideUsesIn, type OutsideUses } from "./outside-uses";
import type { Fragment } from "./fragments";
import { quoterFor } from "./quotation";
import { resemblanceAmong, twinsInPlace } from "./resemblance";
import { changedFilesOf } from "./changed-files";
import { traceText } from "./trace";

/** All paths are real, and all texts are masked. */
export interface TextDiff {
  readonly removed: readonly RemovedText[];
  readonly moved: readonly MovedText[];
  readonly cautions: readonly Caution[];
  /** Set if text that counts as removed may be in an ignored file that the search did not reach. */
  readonly isSearchPartial?: true;
}

/** In the file as it was. A line with several sentences may be in several ranges. */
export interface OldRange extends FileLine {
  readonly endLine: number;
}

export interface RemovedText extends OldRange {
  readonly text: string;
  /** Whether any of its statements reads as an order. */
  readonly hasOrder: boolean;
  /** A new statement that it closely resembles. This is a guess, so the old words still count as removed. */
  readonly reworded?: FileLine & Loads & { readonly text: string };
  /** Where the same words stand and mean something else, with the heading or the lead-in at each end. */
  readonly displaced?: FileLine & { readonly wasUnder?: string; readonly isUnder?: string };
}

/** `to` is the file itself where the text has stayed and loads in another way. */
export type MovedText = OldRange &
  Loads & {
    readonly to: string;
    readonly toLine: number;
    /** Whether it stood there before as well, so that only a duplicate went. */
    readonly wasThere: boolean;
  };

export type Caution = DepartedOrders | OutsideUses | DanglingReference | BrokenLink;

/** `renames` go from old path to new, from the root. */
export function diffText(
  before: Snapshot,
  after: Snapshot,
  renames: ReadonlyMap<string, string> = new Map(),
): TextDiff {
  const sides = { before, after, pathAfter: pathsAfter(before, after, renames) };
  const sources = changedFilesOf(sides);
  const { traces, newFragments } = traceText(sides, sources);
  const written = lazy(newFragments);
  const resemblance = lazy(() => resemblanceAmong(written()));
  const writtenSet = lazy(() => new Set(written().map(({ fragment }) => fragment)));
  const resemblanceOf = memoize((fragment: Fragment) => resemblance()(fragment));
  const stretches = traces.flatMap((trace) => {
    const inPlace = twinsInPlace(trace, (fragment) => writtenSet().has(fragment), resemblanceOf);
    return stretchesOf(sides, trace, { inPlace, anywhere: resemblanceOf });
  });
  const quote = quoterFor(sides, sources);

  const removed = stretches.flatMap((stretch): RemovedText[] => {
    const { source, fragments, fate } = stretch;
    if (fate.kind !== "removed" && fate.kind !== "reworded") return [];
    const gone = { ...rangeOf(stretch), text: quote(source.document, stretch), hasOrder: fragments.some(isOrder) };
    if (fate.kind === "removed") {
      if (!fate.displaced) return [gone];
      const { match, was, now } = fate.displaced;
      const [wasUnder, isUnder] = [was && quote(source.document, was), now && quote(match.document, now)];
      return [{ ...gone, displaced: { ...placeOf(match, match.fragment), wasUnder, isUnder } }];
    }
    const { twin, now } = fate;
    return [
      { ...gone, reworded: { ...placeOf(twin, twin.fragment), text: quote(twin.document, twin.fragment), ...now } },
    ];
  });
  const moved = stretches.flatMap((stretch): MovedText[] => {
    if (stretch.fate.kind !== "moved") return [];
    const { path, document, fragment, wasThere } = stretch.fate.match;
    return [{ ...rangeOf(stretch), to: path, toLine: lineOf(document, fragment.start), ...stretch.fate.now, wasThere }];
  });
  const isReworded = (fragment: Fragment, path: string) => resemblanceOf(fragment)?.path === path;
  const cautions = [
    ...brokenLinksIn(sides, traces, quote),
    ...traces.flatMap((trace) => danglingReferencesIn(after, trace, quote, isReworded)),
    ...outsideUsesIn(sides, stretches, (name) => maskOf(after).over(name)),
    ...departedOrdersIn(stretches, quote),
  ];
  const isAnyMissing = removed.some(({ reworded, displaced }) => !reworded && !displaced);
  const isSearchPartial = isAnyMissing && unlistedMarkdownOf(after).isPartial;
  return { removed, moved, cautions, ...(isSearchPartial && { isSearchPartial }) };
}

const rangeOf = (stretch: Stretch): OldRange => ({
  ...placeOf(stretch.source, stretch),
  endLine: lineOf(stretch.source.document, stretch.end - 1),
});
