import { checkCommand } from "./check-command";
import type { Command } from "./command";
import { contextCommand } from "./context-command";
import { diffCommand } from "./diff-command";
import { explainCommand } from "./explain-command";
import { hookCommand } from "./hook-command";
import { lspCommand } from "./lsp-command";
import { moveCommand, renameCommand } from "./refactor-commands";
import { reviewCommand } from "./review-command";
import { splitCommand } from "./split-command";
import { whyCommand } from "./why-command";

export const COMMANDS: readonly Command[] = [
  checkCommand,
  diffCommand,
  contextCommand,
  whyCommand,
  moveCommand,
  splitCommand,
  renameCommand,
  reviewCommand,
  explainCommand,
  hookCommand,
  lspCommand,
];
