import { checkCommand } from "./check-command";
import type { Command } from "./command";
import { contextCommand } from "./context-command";
import { explainCommand } from "./explain-command";
import { lspCommand } from "./lsp-command";
import { moveCommand, renameCommand } from "./refactor-commands";
import { splitCommand } from "./split-command";
import { whyCommand } from "./why-command";

export const COMMANDS: readonly Command[] = [
  checkCommand,
  contextCommand,
  whyCommand,
  moveCommand,
  splitCommand,
  renameCommand,
  explainCommand,
  lspCommand,
];
