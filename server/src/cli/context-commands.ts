import type { Command } from "./command";
import { contextCommand } from "./context-command";

export const CONTEXT_COMMANDS: readonly Command[] = [contextCommand];
