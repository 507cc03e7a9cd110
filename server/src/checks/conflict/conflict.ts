import type { Span } from "../../base/span";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Overlap } from "../../snapshot/overlap";
import type { Statement } from "../../syntax/statements";

export interface Conflict extends ConflictEnd {
  /** Completes "which disagrees". */
  readonly matter: string;
  readonly other: ConflictEnd & { readonly file: MemoryFile };
  readonly overlap: Overlap;
}

interface ConflictEnd {
  readonly span: Span;
  /** If the span is a whole statement, which can be removed. */
  readonly statement?: Statement;
}
