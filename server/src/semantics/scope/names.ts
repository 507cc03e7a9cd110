/** The names and packages that a document spells, as a search of the sources would find them. */
import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { extname } from "../../base/paths";
import { textAt, type Span } from "../../base/span";
import { KNOWN_EXTENSIONS } from "../../project/file-names";
import { isDistinctive, TEMPLATE_EXTENSIONS } from "../../project/name-uses";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";

export interface SpelledName {
  /** That of its block. */
  readonly start: number;
  readonly block: Block;
  /** Where it stands in the block. */
  readonly span: Span;
  readonly spelling: string;
  readonly name: string;
}

/** `tv`, `cn()`, `<Button>`, `@Audit`, `Order.total()`: the first name, and the member after it. */
const IDENTIFIER = /^[@<$]?([A-Za-z_]\w+)((?:\.|::)\w+)?(?:(?:\.|::)\w+)*(?:\(.*\)|<.*>| ?\/?>)?$/;
/** `@/lib/db`, `framer-motion`, `src/lib/db.ts`: as much of it as an import repeats. */
const MODULE = /^(?:[@~\w.-]*\/)*?@?((?:[\w-]+\/)?[\w-]+)(?:\/|\.[jt]sx?)?$/;
const IMPORTED = /^[ \t]*(?:import .*from ["']|import ["']|from |import |use )([@\w./-]+)/gm;
/** An attribute with a hyphen, such as `data-action` or `hx-get`, belongs to a library and not to HTML. */
const ATTRIBUTE = /(?<=\s)([a-z]+(?:-[a-z]+)+)=["']/g;

export const namesIn = derived((document: Document): readonly SpelledName[] =>
  document.allBlocks().flatMap((block) =>
    spellingsIn(document, block).flatMap(({ span, spelling }) => {
      const name = nameIn(spelling);
      return name === undefined ? [] : { start: block.start, block, span, spelling, name };
    }),
  ),
);

function spellingsIn(document: Document, block: Block): Pick<SpelledName, "span" | "spelling">[] {
  if (block.kind !== "code")
    return block.inlines.flatMap((span) => (span.kind === "code" ? { span, spelling: span.value ?? "" } : []));
  const pattern = TEMPLATE_EXTENSIONS.has(`.${block.language?.toLowerCase() ?? ""}`) ? ATTRIBUTE : IMPORTED;
  return allMatches(pattern, textAt(document.text, block)).map(({ 0: { length }, 1: spelling = "", index }) => ({
    span: { start: block.start + index, end: block.start + index + length },
    spelling,
  }));
}

function nameIn(spelling: string): string | undefined {
  if (KNOWN_EXTENSIONS.has(extname(spelling)) && !spelling.includes("/")) return undefined;
  const [, first, member = ""] = IDENTIFIER.exec(spelling) ?? MODULE.exec(spelling) ?? [];
  // `Current` alone is a word of any file, and `Current.user` is not.
  return first !== undefined && /^[A-Z][a-z]/.test(first) && !isDistinctive(first) ? first + member : first;
}
