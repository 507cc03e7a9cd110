import type { Span } from "../../base/span";

/** Those with one message have one cause. */
export interface StaleFact {
  readonly span: Span;
  readonly message: string;
  /** False where only a reading of the words ties the value to its subject. */
  readonly isProven: boolean;
  /** What the span should say. */
  readonly replacement?: string;
}
