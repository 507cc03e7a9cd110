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
