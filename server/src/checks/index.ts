import { ADVICE_CHECKS } from "./advice-checks";
import type { Check } from "./check";
import { LOADING_CHECKS } from "./loading-checks";
import { OVERLAP_CHECKS } from "./overlap-checks";
import { skippedFile } from "./skipped-file";
import { STALE_CHECKS } from "./stale-checks";

export const CHECKS: readonly Check[] = [
  ...LOADING_CHECKS,
  ...OVERLAP_CHECKS,
  ...STALE_CHECKS,
  ...ADVICE_CHECKS,
  skippedFile,
];
