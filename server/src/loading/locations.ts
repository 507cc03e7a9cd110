/** Where Claude Code looks for memory files. */
import { basename, dirname, join, resolve } from "../base/paths";
import type { Scope } from "../protocol";
import { fromNative, type Platform } from "../workspace/platform";

export type { Scope };

export const CLAUDE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md"] as const;
export const LOCAL_FILE = "CLAUDE.local.md";
export const AGENTS_FILES = ["AGENTS.md", ".claude/AGENTS.md"] as const;
export const RULES_FOLDER = ".claude/rules";
export const MEMORY_INDEX = "MEMORY.md";
export const PROJECT_SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";

export const hasClaudeFileName = (path: string): boolean => [CLAUDE_FILES[0], LOCAL_FILE].includes(basename(path));

/** Stands for the `claudeMd` string of the managed settings. */
export const MANAGED_SETTING_PATH = "<managed-settings>";

const MANAGED_FOLDERS = {
  linux: "/etc/claude-code",
  macos: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
};

export const defaultManagedDir = (platform: Platform): string => MANAGED_FOLDERS[platform.os];

/** `setting` is the value of `CLAUDE_CONFIG_DIR`. */
export const configDirFor = ({ os, home }: Platform, setting: string | undefined): string =>
  setting ? resolve(home, fromNative(os, setting)) : join(home, ".claude");

/** The file in which Claude Code records approvals. */
export function stateFileOf(platform: Platform): string {
  const setting = platform.env.CLAUDE_CONFIG_DIR;
  return join(setting ? configDirFor(platform, setting) : platform.home, ".claude.json");
}

/** What a file's name makes it. */
export interface Role {
  readonly kind: "claude-md" | "local" | "agents" | "rule";
  /** The folder whose files it is about: the one that holds it, or its `.claude`. */
  readonly folder: string;
}

export function roleOf(path: string): Role | undefined {
  const rules = path.lastIndexOf(`/${RULES_FOLDER}/`);
  if (rules >= 0 && path.endsWith(".md")) return { kind: "rule", folder: dirname(`${path.slice(0, rules)}/.claude`) };
  const [name, parent] = [basename(path), dirname(path)];
  const inDotClaude = basename(parent) === ".claude";
  const folder = inDotClaude ? dirname(parent) : parent;
  if (name === "CLAUDE.md") return { kind: "claude-md", folder };
  if (name === "AGENTS.md") return { kind: "agents", folder };
  return name === LOCAL_FILE && !inDotClaude ? { kind: "local", folder } : undefined;
}
