import { moveToRule } from "./move-to-rule";
import type { Refactor } from "./refactor";

export const MOVE_REFACTORS: readonly Refactor[] = [moveToRule];
