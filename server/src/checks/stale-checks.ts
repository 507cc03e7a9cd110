import type { Check } from "./check";
import { staleCommand } from "./stale-command";
import { staleFact } from "./stale-fact";
import { stalePath } from "./stale-path";

export const STALE_CHECKS: readonly Check[] = [stalePath, staleCommand, staleFact];
