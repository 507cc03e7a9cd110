import type { Check } from "./check";
import { conflict } from "./conflict";
import { duplicate } from "./duplicate";

export const OVERLAP_CHECKS: readonly Check[] = [conflict, duplicate];
