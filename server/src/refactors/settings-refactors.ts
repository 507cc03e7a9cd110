import { enforce } from "./enforce";
import { excludeForMe } from "./exclude-for-me";
import { loadFromAnyFolder } from "./load-from-any-folder";
import { newRule } from "./new-rule";
import type { Refactor } from "./refactor";
import { rename } from "./rename";

export const SETTINGS_REFACTORS: readonly Refactor[] = [enforce, loadFromAnyFolder, excludeForMe, rename, newRule];
