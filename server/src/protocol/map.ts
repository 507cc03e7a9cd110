/** The map of what each file of a project adds to the context. */

/** Rules and groups are referred to by their places in the lists. */
export interface ContextMap {
  launchTokens: number;
  rules: { label: string; files: number; tokens: number; atLaunch: boolean }[];
  /** Files for which the same rules load. The first group has none. */
  groups: { rules: number[]; tokens: number }[];
  top: MapFolder;
}

/** Its counts take in all that is below it. */
export interface MapFolder {
  name: string;
  /** From the root. */
  path: string;
  files: number;
  /** Source files only. */
  filesWithoutRules: number;
  /** The most that one file adds to what loads at launch. */
  maxTokens: number;
  folders: MapFolder[];
  own: [name: string, group: number, lacksRules: boolean][];
}

/** What the map's page draws. */
export interface MapPage extends ContextMap {
  launch: LaunchPart[];
}

/** A file that loads at launch, a section of one, or the description of a skill. Its tokens take in its parts. */
export interface LaunchPart {
  name: string;
  tokens: number;
  place?: MapPlace;
  parts: LaunchPart[];
}

/** The page holds no absolute path, so it numbers the files that it can open, starting with the rules. */
export interface MapPlace {
  source: number;
  /** It counts from 1. */
  line?: number;
}

/** The user has chosen a file of the project, which is named from the root, or a place to open. */
export type MapMessage = { file: string } | MapPlace;
