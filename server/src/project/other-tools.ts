/** The rules that a project keeps for other assistants. Claude Code reads none of them. */
import { derived } from "../base/memo";
import { basename } from "../base/paths";
import { parentOf, type ProjectPath } from "../base/project-paths";
import type { FileIndex } from "./file-index";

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

/** These stand in the folder that they are about, as a CLAUDE.md does. */
const FOLDER_FILES = ["GEMINI.md", "AGENTS.override.md"];

/** Cursor's, Copilot's, Gemini's and Codex's own files, each with the folder that it is about. */
export function instructionFilesOf(index: FileIndex): { file: ProjectPath; folder: ProjectPath }[] {
  const rules = otherToolsRulesOf(index).filter((file) => TOOLS.Cursor.test(file) || TOOLS.Copilot.test(file));
  const named = FOLDER_FILES.flatMap((name) => index.filesNamed(name).filter((file) => basename(file) === name));
  return [...rules, ...named].map((file) => ({
    file,
    folder: parentOf(file.replace(/(?<=(?:^|\/)\.(?:cursor|github))\/.*/, "")),
  }));
}
