import type { Check } from "./check";
import { deadGlob } from "./dead-glob";
import { deadImport } from "./dead-import";
import { importTooDeep } from "./import-too-deep";
import { lineBudget } from "./line-budget";

export const LOADING_CHECKS: readonly Check[] = [deadImport, importTooDeep, deadGlob, lineBudget];
