import { checkCommand } from "./check-command";
import type { Command } from "./command";
import { CONTEXT_COMMANDS } from "./context-commands";
import { explainCommand } from "./explain-command";
import { lspCommand } from "./lsp-command";
import { moveCommand, renameCommand, splitCommand } from "./refactor-commands";

export const COMMANDS: readonly Command[] = [
  checkCommand,
  ...CONTEXT_COMMANDS,
  moveCommand,
  splitCommand,
  renameCommand,
  explainCommand,
  lspCommand,
];
