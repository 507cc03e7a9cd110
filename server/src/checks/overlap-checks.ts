import type { Check } from "./check";

export const OVERLAP_CHECKS: readonly Check[] = [];
