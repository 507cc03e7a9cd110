/** A report as data, and its two printings: for a terminal, and for an editor that renders Markdown. */
import { asProse, placeLink, quoted } from "../ide/report-links";
import type { PathNamer } from "./rule-history";

export type Phrase =
  /** Our own words, which may quote the user's in backticks. */
  | string
  | { readonly strong: string }
  /** The user's text. */
  | { readonly code: string }
  | { readonly path: string; readonly line?: number }
  /** What to do, which each kind of reader does in another way. */
  | { readonly inShell: (label: PathNamer) => string; readonly inEditor: string };

export interface Item {
  readonly words: readonly Phrase[];
  readonly items?: readonly Item[];
}

export interface Part {
  readonly title: string;
  /** What its items mean. */
  readonly note?: string;
  readonly items: readonly Item[];
}

export interface Outline {
  readonly title: string;
  readonly summary: readonly string[];
  readonly parts: readonly Part[];
}

export function outlineAsText({ summary, parts }: Outline, label: PathNamer): string {
  const textOf = (phrase: Phrase): string => {
    if (typeof phrase === "string") return phrase;
    if ("strong" in phrase) return phrase.strong;
    if ("code" in phrase) return `\`${phrase.code.replace(/\s*[\r\n]\s*/g, " ")}\``;
    if ("inShell" in phrase) return phrase.inShell(label);
    return phrase.line === undefined ? label(phrase.path) : `${label(phrase.path)}:${phrase.line}`;
  };
  const blocks = parts.map(({ title, note, items }) =>
    [title, ...(note ? [`  ${note}`] : []), ...linesOf(items, "  ", textOf)].join("\n"),
  );
  return `${[summary.join("\n"), ...blocks].join("\n\n")}\n`;
}

export function outlineAsMarkdown({ title, summary, parts }: Outline, label: PathNamer, uriOf: PathNamer): string {
  const markdownOf = (phrase: Phrase): string => {
    if (typeof phrase === "string") return asProse(phrase);
    if ("strong" in phrase) return `**${asProse(phrase.strong)}**`;
    if ("code" in phrase) return quoted(phrase.code);
    if ("inShell" in phrase) return phrase.inEditor;
    return placeLink(label(phrase.path), uriOf(phrase.path), phrase.line);
  };
  const blocks = parts.flatMap((part) => [
    `## ${part.title}`,
    ...(part.note ? [asProse(part.note)] : []),
    linesOf(part.items, "- ", markdownOf).join("\n"),
  ]);
  return `${[`# ${title}`, summary.map(asProse).join(" "), ...blocks].join("\n\n")}\n`;
}

const linesOf = (items: readonly Item[], start: string, print: (phrase: Phrase) => string): string[] =>
  items.flatMap(({ words, items: below = [] }) => [
    start + words.map(print).join(""),
    ...linesOf(below, `  ${start}`, print),
  ]);
