/** The map of what each file of a project adds to the context. */

/** What the map's page draws. Rules and groups are referred to by their places in the lists. */
export interface ContextMap {
  launchTokens: number;
  /** A file that adds as much is drawn in the strongest colour. */
  budget: number;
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
  /** The most that one file adds to the launch. */
  maxTokens: number;
  folders: MapFolder[];
  own: [name: string, group: number, lacksRules: boolean][];
}

/** The user has chosen a file, which is named from the root. */
export interface MapMessage {
  file: string;
}
