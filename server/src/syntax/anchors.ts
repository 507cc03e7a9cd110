/** Headings as the targets of links. */
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import type { Document } from "../syntax/document";

/** The span is that of the path, which is empty in a link within the document. */
export interface AnchorLink extends Span {
  readonly path: string;
  readonly anchor: string;
}

export function anchorLinksIn(document: Document): AnchorLink[] {
  const links = document.allBlocks().flatMap(({ inlines }) => inlines.filter(({ kind }) => kind === "link"));
  return links.flatMap((link) => {
    const [path = "", anchor] = link.value?.split("#") ?? [];
    const opening = textAt(document.text, link).lastIndexOf(`](${path}#`);
    const start = link.start + opening + "](".length;
    return anchor && opening >= 0 ? [{ start, end: start + path.length, path, anchor: anchor.toLowerCase() }] : [];
  });
}

/** As GitHub and VS Code make them: a repeated title gets a number, and HTML can name a place too. */
export const anchorsIn = derived((document: Document): ReadonlySet<string> => {
  const anchors = new Set<string>();
  for (const { title } of document.sections()) {
    const plain = title.toLowerCase().replace(/\]\([^()]*\)|<\/?\w+[^<>]*>(?![^`]*`)/g, "");
    const slug = plain.replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "").replaceAll(" ", "-");
    let anchor = slug;
    for (let number = 1; anchors.has(anchor); number++) anchor = `${slug}-${number}`;
    anchors.add(anchor);
  }
  for (const [, name = ""] of document.text.matchAll(/(?:\b(?:id|name)=["']|\{#)([^"'}\n]+)/g))
    anchors.add(name.toLowerCase());
  // MyST names a place with `(name)=` on a line of its own.
  for (const [, name = ""] of document.text.matchAll(/^\(([\w.:-]+)\)=/gm)) anchors.add(name.toLowerCase());
  return anchors;
});
