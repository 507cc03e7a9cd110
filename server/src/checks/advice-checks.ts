import type { Check } from "./check";
import { inferable } from "./inferable";
import { inlineProcedure } from "./inline-procedure";
import { lostOnCompact } from "./lost-on-compact";
import { overusedEmphasis } from "./overused-emphasis";
import { unenforcedRule } from "./unenforced-rule";
import { unscopedRule } from "./unscoped-rule";
import { vagueRule } from "./vague-rule";

export const ADVICE_CHECKS: readonly Check[] = [
  vagueRule,
  inferable,
  overusedEmphasis,
  unscopedRule,
  inlineProcedure,
  unenforcedRule,
  lostOnCompact,
];
