/** The text that an agent receives, and whether a phrase or a file is part of it. */
import type { Place, Range } from "./places";

export interface ContextText {
  text: string;
  /** The path in each part's heading, and the file that the part comes from. */
  parts: { range: Range; source: Place }[];
}

export interface PhraseMatch {
  place: Place;
  label: string;
  /** The line that holds the phrase. */
  excerpt: string;
  reaches: boolean;
  /** When it reaches Claude, or why it does not. */
  detail: string;
}

export interface LoadStatus {
  loads: boolean;
  detail: string;
  remedy?: string;
  cause?: Place;
}
