/** The text that an agent receives, and whether a phrase or a file is part of it. */
import type { Place, Range } from "./places";

export interface ContextText {
  text: string;
  /** The path in each part's heading or its name in a list, and the file that the part comes from. */
  parts: { range: Range; source: Place }[];
}

export interface PhraseQuery {
  phrase: string;
  /** Whether to add the nearest statements if the phrase itself does not reach the agent. */
  orNearest?: boolean;
}

export interface PhraseMatch {
  place: Place;
  label: string;
  /** The line that holds the phrase, or the statement that is near it. */
  excerpt: string;
  /** Whether it only resembles the phrase. `reaches` is then about the excerpt, and not about the phrase. */
  isNear: boolean;
  reaches: boolean;
  /** When it reaches Claude, or why it does not. */
  detail: string;
  remedy?: string;
}

export interface LoadStatus {
  /** Whether the agent is given any of the file, such as the description of a skill. */
  loads: boolean;
  detail: string;
  remedy?: string;
  cause?: Place;
}
