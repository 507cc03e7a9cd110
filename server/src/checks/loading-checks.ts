import type { Check } from "./check";
import { lineBudget } from "./line-budget";

export const LOADING_CHECKS: readonly Check[] = [lineBudget];
