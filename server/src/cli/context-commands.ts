import type { Command } from "./command";
import { contextCommand } from "./context-command";
import { whyCommand } from "./why-command";

export const CONTEXT_COMMANDS: readonly Command[] = [contextCommand, whyCommand];
