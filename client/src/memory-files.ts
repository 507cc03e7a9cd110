/** Files are told by path, since the editor opens some rules as `instructions`. Which of them load is the server's call. */
import type { Uri } from "vscode";

/** A project with one of these has something to check. */
export const CHECKED_FILE_GLOBS = [
  "**/{CLAUDE.md,CLAUDE.local.md,AGENTS.md,claude.md,GEMINI.md,.cursorrules,copilot-instructions.md}",
  "**/{.claude/rules,.claude/rule,.claude/skills,.claude/commands,.claude/agents,.cursor/rules,.github/instructions}/**",
];

export const SYNCED_FILES = [
  "**/*.{md,MD,mdc,mdx,markdown}",
  "**/.cursorrules",
  "**/.claude/settings{,.local}.json",
  "**/managed-settings.json",
  "**/.claudeignore",
  "**/.rulelens.json",
].map((pattern) => ({ scheme: "file", pattern }));

const MEMORY_FILE =
  /\/(?:(?:claude(?:\.local)?|agents(?:\.override)?|gemini|copilot-instructions|[^/]*\.instructions)\.md|\.claude\/(?:rules?|projects|skills|commands|agents)\/.*\.mdc?)$/i;

export const isNamedAsMemory = ({ scheme, path }: Uri): boolean => scheme === "file" && MEMORY_FILE.test(path);

export const isMarkdown = ({ path }: Uri): boolean => /\.(?:md|mdc|mdx|markdown)$/i.test(path);
