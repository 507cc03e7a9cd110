import { MOVE_REFACTORS } from "./move-refactors";
import type { Refactor } from "./refactor";
import { SETTINGS_REFACTORS } from "./settings-refactors";

/** In the order of the editor's menu. */
export const REFACTORS: readonly Refactor[] = [...MOVE_REFACTORS, ...SETTINGS_REFACTORS];
