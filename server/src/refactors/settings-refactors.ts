import type { Refactor } from "./refactor";

export const SETTINGS_REFACTORS: readonly Refactor[] = [];
