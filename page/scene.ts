import type { MapPage } from "../server/src/protocol";
import type { Item } from "./items";
import type { Step } from "./scale";

/** Which files are lit. */
export interface Selection {
  /** What the lit files have in common, for the legend. */
  readonly label: string;
  readonly has: (file: Item) => boolean;
}

/** What is on show. */
export interface Scene {
  readonly map: MapPage;
  /** The item that fills the picture. */
  readonly top: Item;
  readonly steps: readonly Step[];
  readonly selection?: Selection;
  /** Takes the way from `top` down to the chosen item. */
  readonly choose: (way: readonly Item[]) => void;
  readonly describe: (words: string) => void;
}
