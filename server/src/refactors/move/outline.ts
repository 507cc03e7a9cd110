/** A document as the pieces that can move, each under the piece that gives it its meaning. */
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { says } from "../../prose/sentence";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { continuesFootnote, footnoteStartsIn } from "../../syntax/footnotes";
import { REGION_MARKER } from "../../syntax/regions";
import { suppressionsOf } from "../../syntax/suppressions";
import { withoutTags } from "../../syntax/tags";

/** Whole lines, without the last line break. A list is its items, and an item is its marker and its first block. */
export interface Piece extends Span {
  readonly block: Block;
  readonly text: string;
  /** Its place in the outline. */
  readonly index: number;
  /** Whether it says nothing by itself: a heading, a lead-in, or a comment on the next block. */
  readonly onlyIntroduces: boolean;
  /** A footnote is one piece with all its paragraphs. It may start within its block. */
  readonly isFootnote: boolean;
  readonly parent?: Piece;
  readonly children: readonly Piece[];
}

type OpenPiece = Piece & { children: Piece[] };

const ENDS_WITH_COLON = /[:：][*_]*$/;
const ALL_BOLD = /^(?:\S{1,3}\s)?(\*\*|__)[^*_]+\1[:：]?$/;
const ENDS_SENTENCE = /[.!?。！？|][*_)`"”']*$/;
const MAX_LABEL_LENGTH = 60;

/** In source order. */
export const outlineOf = derived((document: Document): readonly Piece[] => new OutlineReader(document).pieces);

export const isHeading = ({ block }: Piece): boolean => block.kind === "heading" && !block.parent;

/** From the parent outwards. */
export const introducersOf = ({ parent }: Piece): Piece[] => (parent ? [parent, ...introducersOf(parent)] : []);

export const withDescendants = (piece: Piece): Piece[] => [piece, ...piece.children.flatMap(withDescendants)];

/** The heading that names the whole document: its first, if that is its only one of level 1. */
export const titleOf = derived((document: Document): Piece | undefined => {
  const [first, ...others] = outlineOf(document).filter(isHeading);
  return first?.block.level === 1 && others.every(({ block }) => block.level !== 1) ? first : undefined;
});

class OutlineReader {
  readonly pieces: Piece[] = [];
  /** The comments that suppress a finding in the next block, and those that do so in the whole file. */
  private readonly suppressions: ReadonlyMap<Block, "block" | "file">;

  constructor(private readonly document: Document) {
    this.suppressions = new Map(
      suppressionsOf(document).map(({ comment, covers }) => [comment.block, covers.start === 0 ? "file" : "block"]),
    );
    this.readAll(document.blocks(), undefined);
  }

  private readAll(blocks: readonly Block[], parent: OpenPiece | undefined): void {
    for (let at = 0; at < blocks.length;) at = this.read(blocks, at, parent);
  }

  /** Reads one block with all that it introduces, and gives the place of the next. */
  private read(blocks: readonly Block[], at: number, parent: OpenPiece | undefined): number {
    const block = blocks[at];
    if (!block) return at;
    const subject = this.afterComments(blocks, at);
    if (subject > at) return this.read(blocks, subject, this.add(block, parent, true, blocks[subject - 1]?.end));
    if (this.holdsFootnote(block)) return this.readFootnotes(blocks, at, block, parent);
    if (block.kind === "list") for (const item of block.children) this.readItem(item, parent);
    else if (block.level !== undefined && !block.parent) return this.readSection(blocks, at, block, parent);
    else if (block.kind === "paragraph" || this.isLabelInHtml(block))
      return this.readParagraph(blocks, at, block, parent);
    else this.add(block, parent, false);
    return at + 1;
  }

  private readSection(blocks: readonly Block[], at: number, heading: Block, parent: OpenPiece | undefined): number {
    const piece = this.add(heading, parent, true);
    const levelAt = (place: number) => blocks[this.afterComments(blocks, place)]?.level ?? Infinity;
    let next = at + 1;
    while (next < blocks.length && levelAt(next) > (heading.level ?? 0)) next = this.read(blocks, next, piece);
    return next;
  }

  private readItem(item: Block, parent: OpenPiece | undefined): void {
    const [first, ...others] = item.children;
    if (first?.kind !== "paragraph") return void this.add(item, parent, false);
    const isOwnList = (block: Block) => block.kind === "list" && !continuesFootnote(this.document, first, block);
    if (this.holdsFootnote(first) && !others.some(isOwnList)) {
      const next = this.readFootnotes(item.children, 0, item, parent);
      return this.readAll(item.children.slice(next), parent);
    }
    this.readAll(others, this.add(item, parent, others.length > 0 && this.isLabel(first), first.end));
  }

  /** Reads the block that holds a footnote, and those that continue it. Any text before the footnote is `holder`'s. */
  private readFootnotes(blocks: readonly Block[], at: number, holder: Block, parent: OpenPiece | undefined): number {
    const { document } = this;
    const continues = (previous?: Block, block?: Block) =>
      !!previous && !!block && continuesFootnote(document, previous, block);
    let next = at + 1;
    while (continues(blocks[next - 1], blocks[next])) next++;
    const run = blocks.slice(at, next);
    const footnotes = run.flatMap((block) => footnoteStartsIn(document, block).map((start) => ({ block, start })));
    const endBefore = (place: number, start: number) =>
      start + document.text.slice(start, footnotes[place]?.start ?? run.at(-1)?.end).trimEnd().length;
    if (endBefore(0, holder.start) > holder.start) this.add(holder, parent, false, endBefore(0, holder.start));
    for (const [place, { block, start }] of footnotes.entries()) {
      this.push({ block, start, end: endBefore(place + 1, start), onlyIntroduces: false, isFootnote: true }, parent);
    }
    return next;
  }

  private holdsFootnote(block: Block): boolean {
    return footnoteStartsIn(this.document, block).length > 0;
  }

  private readParagraph(blocks: readonly Block[], at: number, block: Block, parent: OpenPiece | undefined): number {
    const subjectAt = (place: number) => blocks[this.afterComments(blocks, place)];
    let first = at + 1;
    while (this.onlyOpensTags(blocks[first])) first++;
    const subject = subjectAt(first);
    const leads = subject !== undefined && this.leadsInto(block, subject);
    const piece = this.add(block, parent, leads);
    if (!leads) return at + 1;
    for (const tags of blocks.slice(at + 1, first)) this.add(tags, piece, false);
    let next = this.read(blocks, first, piece);
    while (subject.kind !== "paragraph" && this.carriesOn(subjectAt(next))) next = this.read(blocks, next, piece);
    return next;
  }

  private leadsInto(paragraph: Block, next: Block): boolean {
    const text = this.wordsOf(paragraph);
    if (text === "") return false;
    if (this.isDisplay(next)) {
      const isCaption = text.length <= MAX_LABEL_LENGTH && !ENDS_SENTENCE.test(text) && !text.includes("@");
      return !this.isDisplay(paragraph) && (this.isLabel(paragraph) || isCaption || says(text, "pointsAhead"));
    }
    if (next.kind !== "paragraph" || !this.isLabel(paragraph) || this.wordsOf(next) === "") return false;
    // Two labels in a row are peers, unless a bold one stands over a plain one.
    return !this.isLabel(next) || (ALL_BOLD.test(text) && !ALL_BOLD.test(this.wordsOf(next)));
  }

  private isLabel(paragraph: Block): boolean {
    const text = this.wordsOf(paragraph);
    return ENDS_WITH_COLON.test(text.slice(-8)) || (ALL_BOLD.test(text) && !ENDS_SENTENCE.test(text.slice(-8)));
  }

  /** Lines straight after a tag are HTML to Markdown, and a lead-in all the same. */
  private isLabelInHtml(block: Block): boolean {
    return block.kind === "html" && this.document.text[block.end - 1] !== ">" && this.isLabel(block);
  }

  private onlyOpensTags(block: Block | undefined): boolean {
    return !!block && this.wordsOf(block) === "" && !textAt(this.document.text, block).includes("</");
  }

  private wordsOf(block: Block): string {
    return withoutTags(textAt(this.document.text, block));
  }

  /** Code belongs to the same lead-in. A quote, a table or another list is another matter, unless the list's numbers go on. */
  private carriesOn(block: Block | undefined): boolean {
    if (block?.kind !== "list") return block?.kind === "code";
    return Number.parseInt(this.document.text.slice(block.start, block.start + 12)) > 1;
  }

  /** A list, some code, a quote or a table. */
  private isDisplay(block: Block | undefined): boolean {
    if (block?.kind === "paragraph") return this.document.text[block.start] === "|";
    return block?.kind === "list" || block?.kind === "code" || block?.kind === "quote";
  }

  /** The place of the block that the comments at this place are about. The same place if there are none. */
  private afterComments(blocks: readonly Block[], at: number): number {
    let next = at;
    while (this.isAboutNext(blocks[next], blocks[next + 1])) next++;
    return next;
  }

  private isAboutNext(block: Block | undefined, next: Block | undefined): boolean {
    if (block?.kind !== "html" || !next) return false;
    const [text, lines] = [textAt(this.document.text, block), this.document.lines()];
    if (this.suppressions.has(block)) return this.suppressions.get(block) === "block";
    const isComment = text.startsWith("<!--") && text.endsWith("-->") && !REGION_MARKER.test(text);
    return isComment && lines.lineAt(next.start) === lines.lineAt(block.end) + 1;
  }

  private add(block: Block, parent: OpenPiece | undefined, onlyIntroduces: boolean, end = block.end): OpenPiece {
    const { text, bodyStart } = this.document;
    const lines = this.document.lines();
    const lineStart = lines.startOf(lines.lineAt(block.start));
    // Frontmatter may end in mid-line.
    const start = lineStart < bodyStart && text.slice(lineStart, bodyStart).trim() !== "" ? bodyStart : lineStart;
    return this.push({ block, start, end, onlyIntroduces, isFootnote: false }, parent);
  }

  /** The piece runs on to the end of its last line. */
  private push(found: Omit<Piece, "text" | "index" | "children">, parent: OpenPiece | undefined): OpenPiece {
    const { block, start, onlyIntroduces, isFootnote } = found;
    const lines = this.document.lines();
    const { end } = lines.spanOf(lines.lineAt(found.end));
    const [text, index] = [this.document.text.slice(start, end), this.pieces.length];
    const piece = { start, end, block, text, index, onlyIntroduces, isFootnote, parent, children: [] };
    parent?.children.push(piece);
    this.pieces.push(piece);
    return piece;
  }
}
