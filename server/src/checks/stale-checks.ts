import type { Check } from "./check";

export const STALE_CHECKS: readonly Check[] = [];
