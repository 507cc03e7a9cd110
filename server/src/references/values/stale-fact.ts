import type { Span } from "../../base/span";

/** Those with one effect have one cause. */
export interface StaleFact {
  readonly span: Span;
  /** Completes "Claude will …", and ends with the remedy. */
  readonly effect: string;
  /** False where only a reading of the words ties the value to its subject. */
  readonly isProven: boolean;
  /** What the span should say. */
  readonly replacement?: string;
}
