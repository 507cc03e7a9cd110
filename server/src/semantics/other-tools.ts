/** The rules that a project keeps for other assistants. Claude Code reads none of them. */
import { derived } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import { FileIndex } from "../project/file-index";

const TOOLS = {
  Cursor: /(?:^|\/)(?:\.cursor\/rules\/.*\.mdc?|\.cursorrules)$/,
  Copilot: /(?:^|\/)\.github\/(?:copilot-instructions|instructions\/.*\.instructions)\.md$/,
  Windsurf: /(?:^|\/)(?:\.windsurf\/rules\/.*\.md|\.windsurfrules)$/,
  Cline: /(?:^|\/)\.clinerules(?:\/.*\.md)?$/,
};

export const otherToolOf = (path: string): string | undefined =>
  Object.entries(TOOLS).find(([, name]) => name.test(path))?.[0];

export const otherToolsRulesOf = derived((index: FileIndex): readonly ProjectPath[] =>
  index.files.filter((file) => (file.startsWith(".") || file.includes("/.")) && otherToolOf(file) !== undefined),
);
