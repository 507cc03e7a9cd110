import { inlineImport } from "./inline-import";
import { makePersonal } from "./make-personal";
import { makeShared } from "./make-shared";
import { moveToFolder } from "./move-to-folder";
import { moveToRoot } from "./move-to-root";
import { moveToRule } from "./move-to-rule";
import { moveToSkill } from "./move-to-skill";
import { promoteMemory } from "./promote-memory";
import type { Refactor } from "./refactor";
import { scopeRule } from "./scope-rule";
import { splitFile } from "./split-file";
import { unscopeRule } from "./unscope-rule";

export const MOVE_REFACTORS: readonly Refactor[] = [
  moveToRule,
  moveToFolder,
  moveToRoot,
  moveToSkill,
  promoteMemory,
  makePersonal,
  makeShared,
  inlineImport,
  scopeRule,
  unscopeRule,
  splitFile,
];
