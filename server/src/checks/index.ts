import { brokenFrontmatter } from "./broken-frontmatter";
import { brokenMemoryIndex } from "./broken-memory-index";
import { brokenRule } from "./broken-rule";
import type { Check } from "./check";
import { conflict } from "./conflict";
import { conflictMarker } from "./conflict-marker";
import { contextBudget } from "./context-budget";
import { deadAnchor } from "./dead-anchor";
import { deadGlob } from "./dead-glob";
import { deadImport } from "./dead-import";
import { driftedCopy } from "./drifted-copy";
import { duplicate } from "./duplicate";
import { eagerImport } from "./eager-import";
import { externalImport } from "./external-import";
import { hiddenCharacters } from "./hidden-characters";
import { ignoredImport } from "./ignored-import";
import { ignoredScope } from "./ignored-scope";
import { importCycle } from "./import-cycle";
import { importTooDeep } from "./import-too-deep";
import { ineffectiveSetting } from "./ineffective-setting";
import { inferable } from "./inferable";
import { inlineProcedure } from "./inline-procedure";
import { lineBudget } from "./line-budget";
import { lostOnCompact } from "./lost-on-compact";
import { misreadGlob } from "./misread-glob";
import { orphanedMemory } from "./orphaned-memory";
import { overusedEmphasis } from "./overused-emphasis";
import { personalPath } from "./personal-path";
import { secret } from "./secret";
import { shadowedAgentsMd } from "./shadowed-agents-md";
import { skippedFile } from "./skipped-file";
import { staleCommand } from "./stale-command";
import { staleCount } from "./stale-count";
import { staleFact } from "./stale-fact";
import { stalePath } from "./stale-path";
import { staleSkill } from "./stale-skill";
import { staleSymbol } from "./stale-symbol";
import { truncatedFile } from "./truncated-file";
import { unclosedFence } from "./unclosed-fence";
import { unenforcedRule } from "./unenforced-rule";
import { unignoredLocalFile } from "./unignored-local-file";
import { unlistedSkill } from "./unlisted-skill";
import { unloadedFile } from "./unloaded-file";
import { unscopedRule } from "./unscoped-rule";
import { vagueRule } from "./vague-rule";

/** In the order of the manual. */
export const CHECKS: readonly Check[] = [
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
  driftedCopy,
  unclosedFence,
  conflictMarker,
  orphanedMemory,
  unlistedSkill,
  lineBudget,
  contextBudget,
  truncatedFile,
  ineffectiveSetting,
  unignoredLocalFile,
  secret,
  hiddenCharacters,
  brokenMemoryIndex,
  conflict,
  duplicate,
  stalePath,
  staleCommand,
  staleFact,
  staleSymbol,
  staleSkill,
  staleCount,
  deadAnchor,
  personalPath,
  vagueRule,
  inferable,
  overusedEmphasis,
  unscopedRule,
  inlineProcedure,
  unenforcedRule,
  brokenRule,
  lostOnCompact,
  skippedFile,
];
