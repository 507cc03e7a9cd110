import type { LoadedRow, Place, RefactorCall } from "../../../server/src/protocol";

/** A row of a view, as plain data. All of its words are shown as text. */
export interface Row {
  /** Tells it from its siblings, so that it stays open or shut across refreshes. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  /** The row in full, a line for each fact: its tooltip, and what a screen reader says. */
  readonly details: readonly string[];
  /** The name of a theme icon, and of a theme colour. */
  readonly icon?: string;
  readonly color?: string;
  readonly marks?: Marks;
  /** What a click opens. */
  readonly place?: Place;
  /** The URI of the file, in a row that says that it is not loaded. */
  readonly notLoaded?: string;
  /** What a click runs, in a row with no place. */
  readonly command?: string;
  readonly commandArguments?: readonly unknown[];
  /** What its button runs, in the row of a rule. */
  readonly remedy?: RefactorCall;
  readonly children?: readonly Row[];
  readonly startsOpen?: boolean;
}

export type Marks = LoadedRow["problems"] & Pick<LoadedRow, "truncated">;
