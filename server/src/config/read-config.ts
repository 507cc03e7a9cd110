import { join } from "../base/paths";
import type { Span } from "../base/span";
import { textOf, type Workspace } from "../workspace/workspace";
import { CONFIG_FILE, DEFAULT_CONFIG, type Config } from "./config";

export interface ConfigProblem extends Span {
  /** Names the key. */
  readonly message: string;
}

export interface ConfigReading {
  readonly path: string;
  readonly text: string;
  /** What is valid in the file, over the defaults. */
  readonly config: Config;
  readonly problems: readonly ConfigProblem[];
}

export function readConfig(workspace: Workspace, root: string): ConfigReading {
  const path = join(root, CONFIG_FILE);
  const text = textOf(workspace, path) ?? "{}";
  const written = JSON.parse(text) as Partial<Config>;
  const budgets = { ...DEFAULT_CONFIG.budgets, ...written.budgets };
  return { path, text, config: { ...DEFAULT_CONFIG, ...written, budgets }, problems: [] };
}
