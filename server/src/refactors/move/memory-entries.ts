/** Entries of auto memory: lines of the index, and the topic files that they link to. */
import { lineBreakOf, withLineBreaks } from "../../base/line-index";
import { dirname, join } from "../../base/paths";
import { contains, textAt, type Span } from "../../base/span";
import { applyEdits } from "../../edits/plan";
import { rebased } from "../../edits/rebase";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { parseDocument, type Document } from "../../syntax/document";
import { mentionsIn } from "../../syntax/mentions";
import { withTopLevel } from "./headings";
import { introducersOf, isHeading, outlineOf, titleOf, type Piece } from "./outline";
import { passageOf } from "./passage";
import { textOfPieces } from "./relocate";

export interface LinkedTopic extends Span {
  readonly label: string;
  readonly topic: MemoryFile;
}

const ITEM_MARKER = /^\s*(?:[-*+]|\d+[.)])\s+$/;
const SEPARATOR = /^[\s:：—–-]+/;

/** `document` is the file's, or text from it. */
export function topicLinksIn(snapshot: Snapshot, file: MemoryFile, document: Document = file.document): LinkedTopic[] {
  return mentionsIn(document).flatMap(({ form, path, holder, block }) => {
    const topic =
      form === "link" && holder !== block ? snapshot.memoryFileAt(join(dirname(file.path), path)) : undefined;
    const source = textAt(document.text, holder);
    const label = source.slice(source.indexOf("[") + 1, source.lastIndexOf("]("));
    return topic?.kind === "memory-topic" ? [{ start: holder.start, end: holder.end, label, topic }] : [];
  });
}

/**
 * The pieces of the index as texts for a CLAUDE.md, with paths that start from the index.
 * An entry such as `- [Title](topic.md) — summary` becomes a section with its topic's text.
 */
export function promotedTexts(snapshot: Snapshot, index: MemoryFile, pieces: readonly Piece[]): string[] {
  const { document } = index;
  const links = topicLinksIn(snapshot, index);
  const title = titleOf(document);
  const linksIn = (piece: Piece) => links.filter((link) => contains(piece, link));
  const isEntry = (piece: Piece) => {
    const [link, ...others] = linksIn(piece);
    const standsAlone = piece.children.length === 0 && introducersOf(piece).every(isHeading);
    return (
      !!link && others.length === 0 && standsAlone && ITEM_MARKER.test(document.text.slice(piece.start, link.start))
    );
  };

  const plain = pieces.filter((piece) => !isEntry(piece) && piece !== title);
  const carried = passageOf(document, plain).carried.filter((piece) => piece !== title);
  const text = textOfPieces(document, carried);
  const unlinked = topicLinksIn(snapshot, index, parseDocument(text)).map((link) => ({ ...link, text: link.label }));
  const seen = new Set<MemoryFile>();
  const sections = pieces.flatMap((piece) =>
    linksIn(piece).map(({ label, topic, end }) => {
      const headings = introducersOf(piece).filter((other) => isHeading(other) && other !== title);
      const summary = isEntry(piece) ? document.text.slice(end, piece.end).replace(SEPARATOR, "") : "";
      const level = Math.min(5, (headings[0]?.block.level ?? 1) + 1);
      const isFirst = seen.size < seen.add(topic).size;
      const section = sectionOf(label, summary, isFirst ? bodyOf(snapshot, topic, index, summary) : "", level);
      return withLineBreaks(
        [...headings.toReversed().map(({ text }) => text), section].join("\n\n"),
        lineBreakOf(document.text),
      );
    }),
  );
  return [applyEdits(text, unlinked), ...sections].filter((promoted) => promoted !== "");
}

/** A topic that the index does not list. */
export function promotedTopic(snapshot: Snapshot, topic: MemoryFile): string {
  const body = bodyOf(snapshot, topic, topic, "");
  const name = fieldOf(topic, "name");
  return withLineBreaks(name === "" ? body : sectionOf(name, "", body, 2), lineBreakOf(topic.document.text));
}

function sectionOf(title: string, summary: string, body: string, level: number): string {
  const parts = [`${"#".repeat(level)} ${title}`, summary, withTopLevel(body, level + 1)];
  return `${parts
    .filter((part) => part.trim() !== "")
    .join("\n\n")
    .trimEnd()}\n`;
}

/** The description comes along as a comment, which costs no tokens, unless the text says the same. */
function bodyOf(snapshot: Snapshot, topic: MemoryFile, base: MemoryFile, summary: string): string {
  const { document } = topic;
  const body = rebased(snapshot, textOfPieces(document, outlineOf(document)), topic.path, base.path);
  const description = fieldOf(topic, "description");
  const isNews = !summary.includes(description) && !body.includes(description);
  return isNews ? `<!-- ${description.replaceAll("-->", "--&gt;")} -->\n\n${body}` : body;
}

const fieldOf = ({ document }: MemoryFile, key: string): string =>
  document.frontmatter?.fields.get(key)?.strings[0]?.value.replace(/\s+/g, " ").trim() ?? "";
