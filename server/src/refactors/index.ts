import { dropImport } from "./drop-import";
import { enforce } from "./enforce";
import { excludeForMe } from "./exclude-for-me";
import { inlineImport } from "./inline-import";
import { loadFromAnyFolder } from "./load-from-any-folder";
import { makePersonal } from "./make-personal";
import { makeShared } from "./make-shared";
import { moveImportToFolder } from "./move-import-to-folder";
import { moveToDoc } from "./move-to-doc";
import { moveToFolder } from "./move-to-folder";
import { moveToRoot } from "./move-to-root";
import { moveToRule } from "./move-to-rule";
import { moveToSkill } from "./move-to-skill";
import { newRule } from "./new-rule";
import { promoteMemory } from "./promote-memory";
import type { Refactor } from "./refactor";
import { rename } from "./rename";
import { scopeRule } from "./scope-rule";
import { splitFile, splitLaunch } from "./split-file";
import { unscopeRule } from "./unscope-rule";

/** In the order of the editor's menu. */
export const REFACTORS: readonly Refactor[] = [
  moveImportToFolder,
  dropImport,
  moveToRule,
  moveToFolder,
  moveToRoot,
  moveToSkill,
  moveToDoc,
  promoteMemory,
  makePersonal,
  makeShared,
  inlineImport,
  scopeRule,
  unscopeRule,
  splitFile,
  splitLaunch,
  enforce,
  loadFromAnyFolder,
  excludeForMe,
  rename,
  newRule,
];
