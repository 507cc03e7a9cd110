/** Where things stand in files, and how large they are. */

export interface Range {
  start: { line: number; character: number };
  end: { line: number; character: number };
}

export interface Place {
  uri: string;
  range?: Range;
}

export interface Size {
  lines: number;
  tokens: number;
}

export interface Declined {
  /** Why not, as a sentence for the user. */
  declined: string;
}

/** The server's sentences quote code in backticks. Where no Markdown is shown, it needs another mark. */
export const withQuotes = (words: string): string => words.replace(/`([^`]+)`/g, "“$1”");
