import { brokenFrontmatter } from "./broken-frontmatter";
import { brokenMemoryIndex } from "./broken-memory-index";
import type { Check } from "./check";
import { contextBudget } from "./context-budget";
import { deadGlob } from "./dead-glob";
import { deadImport } from "./dead-import";
import { eagerImport } from "./eager-import";
import { externalImport } from "./external-import";
import { hiddenCharacters } from "./hidden-characters";
import { ignoredImport } from "./ignored-import";
import { ignoredScope } from "./ignored-scope";
import { importCycle } from "./import-cycle";
import { importTooDeep } from "./import-too-deep";
import { ineffectiveSetting } from "./ineffective-setting";
import { lineBudget } from "./line-budget";
import { misreadGlob } from "./misread-glob";
import { secret } from "./secret";
import { shadowedAgentsMd } from "./shadowed-agents-md";
import { truncatedFile } from "./truncated-file";
import { unignoredLocalFile } from "./unignored-local-file";
import { unloadedFile } from "./unloaded-file";

export const LOADING_CHECKS: readonly Check[] = [
  deadImport,
  ignoredImport,
  importTooDeep,
  importCycle,
  externalImport,
  eagerImport,
  deadGlob,
  misreadGlob,
  brokenFrontmatter,
  ignoredScope,
  unloadedFile,
  shadowedAgentsMd,
  lineBudget,
  contextBudget,
  truncatedFile,
  ineffectiveSetting,
  unignoredLocalFile,
  secret,
  hiddenCharacters,
  brokenMemoryIndex,
];
