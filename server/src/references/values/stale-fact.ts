import type { Span } from "../../base/span";

/** Those with one message have one cause. */
export interface StaleFact {
  readonly span: Span;
  readonly message: string;
  /** What the span should say. */
  readonly replacement?: string;
}
