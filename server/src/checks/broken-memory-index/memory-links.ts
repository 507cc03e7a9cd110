/** The links from MEMORY.md to its topic files, which Claude reads only when the index leads it there. */
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import type { Document } from "../../syntax/document";

export interface TopicLink extends Span {
  /** From the folder of the index, unless it is absolute. */
  readonly path: string;
}

export const topicLinksOf = derived((index: Document): readonly TopicLink[] =>
  index.allBlocks().flatMap(({ inlines }) =>
    inlines.flatMap(({ kind, value = "", start, end }) => {
      const path = decoded(value.replace(/#.*/, ""));
      return kind === "link" && path.endsWith(".md") && !/^[a-z][a-z+]+:/i.test(path) ? { path, start, end } : [];
    }),
  ),
);

/** A name in plain text or in backticks leads Claude there as well as a link does. */
export function namesTopic(index: Document, topic: string): boolean {
  const name = topic.normalize();
  return namesOf(index).has(name) || namesOf(index).has(name.replace(/\.md$/, ""));
}

const namesOf = derived((index: Document): ReadonlySet<string> => {
  const body = textAt(index.text, { start: index.bodyStart, end: index.text.length });
  const words = (body.match(/[\p{L}\p{M}\p{N}_./-]+/gu) ?? []).map((word) => word.replace(/\.$/, ""));
  const wikiLinks = body.match(/(?<=\[\[)[^[\]|]+/g) ?? [];
  const paths = [
    ...words.filter((word) => word.endsWith(".md")),
    ...wikiLinks,
    ...topicLinksOf(index).map(({ path }) => path),
  ];
  return new Set(paths.map((path) => path.slice(path.lastIndexOf("/") + 1).normalize()));
});

function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}
