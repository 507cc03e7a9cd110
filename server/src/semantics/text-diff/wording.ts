/** The cautions of a `TextDiff`, and when moved text loads, in words. */
import { groupBy, unique } from "../../base/collections";
import { counted, grouped, listed, shortened } from "../../base/wording";
import type { BrokenLink } from "./broken-links";
import type { DanglingReference } from "./dangling-references";
import type { DepartedOrders } from "./departed-orders";
import type { FileLine } from "./fates";
import type { Loads } from "./loads";
import type { OutsideUses } from "./outside-uses";
import type { Caution } from "./text-diff";

/** How an output shows what comes from the user's files. */
export interface Style {
  readonly nameOf: (path: string) => string;
  /** Sets off a place, a file's name or a glob. */
  readonly name: (text: string) => string;
  /** Sets off the user's words. */
  readonly quote: (text: string) => string;
  /** Names a file or a line of today as a link, in an output that has links. */
  readonly link?: (path: string, line?: number) => string;
}

export const plainStyle = (nameOf: Style["nameOf"]): Style => ({
  nameOf,
  name: (text) => text,
  quote: (text) => `“${text}”`,
});

const MAX_EXAMPLES = 3;
const MAX_LINES = 40;
const MAX_QUOTED = 100;

/** It is no link, so it suits a line of the file as it was. */
export const placeIn = ({ name, nameOf }: Style, { path, line }: FileLine, endLine = line): string =>
  name(`${nameOf(path)}:${line}${endLine > line ? `-${endLine}` : ""}`);

export const linkIn = (style: Style, place: FileLine): string =>
  style.link?.(place.path, place.line) ?? placeIn(style, place);

export const excerptIn = ({ quote }: Style, text: string, limit = MAX_QUOTED): string => quote(shortened(text, limit));

export const fileIn = ({ name, nameOf, link }: Style, path: string): string => link?.(path) ?? name(nameOf(path));

export const withRest = (shown: readonly string[], total: number): string =>
  listed(total > shown.length ? [...shown, `${grouped(total - shown.length)} more`] : shown);

const NEVER_BECAUSE = {
  ignored: "git ignores, so no other checkout gets it",
  unreferenced: "nothing points to, so Claude never gets it",
  unmatched: "loads for no file today, since its globs match none",
};

/** Completes "…, which" after the name of a file. */
export function loadsInWords(now: Loads, style: Style): string {
  switch (now.loads) {
    case "launch":
      return "loads at launch";
    case "on-demand": {
      const globs = now.scopes.flatMap(({ folder, globs }) => {
        const prefix = style.nameOf(folder) === "." ? "" : `${style.nameOf(folder)}/`;
        return (globs.length > 0 ? globs : ["**"]).map((glob) => style.name(prefix + glob));
      });
      return `loads only for ${withRest(globs.slice(0, MAX_EXAMPLES), globs.length)}`;
    }
    case "skill":
      return "loads only when its skill is used";
    case "page":
      return "Claude reads only if it follows a pointer";
    case "never":
      return NEVER_BECAUSE[now.because];
  }
}

/** One or two whole sentences. */
export function cautionInWords(caution: Caution, style: Style): string {
  switch (caution.kind) {
    case "orders":
      return ordersInWords(caution, style);
    case "scope":
      return usesInWords(caution, style);
    case "reference":
      return referenceInWords(caution, style);
    case "link":
      return linkInWords(caution, style);
  }
}

function ordersInWords({ destination, orders }: DepartedOrders, style: Style): string {
  const subject = counted(orders.length, "statement that reads as an order", "statements that read as orders");
  const shown = orders
    .slice(0, MAX_EXAMPLES)
    .map((order) => `${placeIn(style, order)} ${excerptIn(style, order.text)}`);
  const [loads, is] = orders.length === 1 ? ["loads", "is"] : ["load", "are"];
  const fate = destination
    ? `no longer ${loads} at launch, and ${is} now in ${fileIn(style, destination.path)}, which ${loadsInWords(destination, style)}`
    : `${is} gone from what loads at launch`;
  const rest = [...groupBy(orders.slice(MAX_EXAMPLES), ({ path }) => path)].map(([path, others]) => {
    const lines = unique(others.map(({ line }) => line)).sort((a, b) => a - b);
    return (
      style.name(`${style.nameOf(path)}:${lines.slice(0, MAX_LINES).join(", ")}`) +
      (lines.length > MAX_LINES ? " and more" : "")
    );
  });
  return `${subject} ${fate}: ${listed(shown)}.${rest.length > 0 ? ` The rest were at ${listed(rest)}.` : ""}`;
}

function usesInWords(uses: OutsideUses, style: Style): string {
  const shown = uses.names
    .slice(0, MAX_EXAMPLES)
    .map(
      ({ name, inside, outside, example }) =>
        `${style.quote(name)} in ${grouped(outside)} of its ${counted(inside + outside, "file")} (such as ${fileIn(style, example)})`,
    );
  const file = fileIn(style, uses.to);
  const subject = uses.path === uses.to ? `${file} now` : `The text from ${placeIn(style, uses)} is in ${file}, which`;
  return `${subject} does not load for most files that use the names in it. It misses ${withRest(shown, uses.names.length)}.`;
}

function referenceInWords(reference: DanglingReference, style: Style): string {
  const { refersTo, target, text } = reference;
  const fate = target ? `is now at ${linkIn(style, target)}` : "is gone";
  const fault =
    "section" in refersTo
      ? `refers to the section ${excerptIn(style, refersTo.section)}, which ${fate}`
      : `refers to text ${refersTo.direction} it, and that text ${fate}`;
  return `${linkIn(style, reference)} ${fault}: ${excerptIn(style, text)}.`;
}

function linkInWords(link: BrokenLink, style: Style): string {
  const { form, text, meant } = link;
  const hint =
    meant === undefined ? "" : ` ${form === "anchor" ? "That section is in" : "It led to"} ${fileIn(style, meant)}.`;
  return `The ${form === "import" ? "import" : "link"} ${excerptIn(style, text)} at ${linkIn(style, link)} no longer leads anywhere.${hint}`;
}
