import { checkCommand } from "./check-command";
import type { Command } from "./command";
import { contextCommand } from "./context-command";
import { diffCommand } from "./diff-command";
import { explainCommand } from "./explain-command";
import { hookCommand } from "./hook-command";
import { lspCommand } from "./lsp-command";
import { mapCommand } from "./map-command";
import { loadAnywhereCommand, moveCommand, renameCommand } from "./refactor-commands";
import { reviewCommand } from "./review-command";
import { rulesCommand } from "./rules-command";
import { splitCommand } from "./split-command";
import { usageCommand } from "./usage-command";
import { whyCommand } from "./why-command";

export const COMMANDS: readonly Command[] = [
  checkCommand,
  diffCommand,
  contextCommand,
  whyCommand,
  mapCommand,
  rulesCommand,
  usageCommand,
  moveCommand,
  splitCommand,
  renameCommand,
  loadAnywhereCommand,
  reviewCommand,
  explainCommand,
  hookCommand,
  lspCommand,
];
