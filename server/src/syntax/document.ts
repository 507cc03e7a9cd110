import { countLeading } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { derived, interning, lazy, memoizeText } from "../base/memo";
import { touches } from "../base/span";
import { HUNG } from "../base/time-guard";
import type { FileText } from "../workspace/workspace";
import { flatten, type Block } from "./block";
import { parseMarkdown } from "./chunks";
import { findComments, type Comment } from "./comments";
import { parseFrontmatter, type Frontmatter } from "./frontmatter";
import { findImports, type Import } from "./imports";
import { sizeLimitOf } from "./limits";
import { findSections, type Section } from "./sections";
import { findStatements, type Statement } from "./statements";

/** A parsed text. It knows no path, it never fails, and each part is worked out on first use. */
export class Document {
  readonly frontmatter: Frontmatter | undefined;
  /** Where the text after the frontmatter starts. */
  readonly bodyStart: number;

  constructor(readonly text: string) {
    this.frontmatter = parseFrontmatter(text);
    this.bodyStart = this.frontmatter?.end ?? 0;
  }

  readonly lines = lazy(() => new LineIndex(this.text));

  /** The top-level blocks. */
  readonly blocks = (): readonly Block[] => this.markdown().blocks;

  /** Every block, nested ones too, in source order. */
  readonly allBlocks = lazy((): readonly Block[] => flatten(this.blocks()));

  readonly sections = lazy((): readonly Section[] => findSections(this.text, this.blocks()));

  /** None in a document that is past a limit. */
  readonly statements = lazy((): readonly Statement[] =>
    this.limit() ? [] : findStatements(this.text, this.blocks(), this.sections()),
  );

  readonly imports = lazy((): readonly Import[] =>
    this.text.includes("@", this.bodyStart) ? findImports(this.text, this.allBlocks()) : [],
  );

  readonly comments = lazy((): readonly Comment[] =>
    this.text.includes("<!--", this.bodyStart) ? findComments(this.text, this.allBlocks()) : [],
  );

  /** Why this document is not parsed in full, though its imports and comments are known. Completes "Skipped, because …". */
  limit(): string | undefined {
    return this.sizeLimit() ?? this.frontmatter?.limit ?? this.markdown().limit;
  }

  /** Whether a parse was stopped as a hang, even if `limit` gives another reason first. */
  hasHung(): boolean {
    return this.frontmatter?.limit === HUNG || this.markdown().limit === HUNG;
  }

  /** The innermost section at an offset. */
  sectionAt(offset: number): Section | undefined {
    const sections = this.sections();
    return sections[countLeading(sections, ({ start }) => start <= offset) - 1];
  }

  /** The innermost block at an offset. */
  blockAt(offset: number): Block | undefined {
    const blocks = this.allBlocks();
    let block = blocks[countLeading(blocks, ({ start }) => start <= offset) - 1];
    while (block && !touches(block, offset)) block = block.parent;
    return block;
  }

  private readonly sizeLimit = lazy(() => sizeLimitOf(this.text));

  private readonly markdown = lazy(() => parseMarkdown(this.text, this.bodyStart, this.sizeLimit() !== undefined));
}

/** For text that is in no file. A file's document comes from `documentOf`, and lives as long as its text. */
export const parseDocument = memoizeText(
  200_000,
  interning((text) => new Document(text)),
);

export const documentOf = derived((file: FileText) => parseDocument(file.text));
