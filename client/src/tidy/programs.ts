/** Finds the programs that a terminal would start, and runs none of them. */
import { accessSync, constants, mkdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { quoted, type Program } from "./shell";

/** From the home folder: where Claude Code's installer puts it, and where its earlier installer did. */
const INSTALL_FOLDERS = [".local/bin", ".claude/local"];

const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

const findIn = (folders: readonly string[], name: string): string | undefined =>
  folders.flatMap((folder) => EXTENSIONS.map((extension) => join(folder, name + extension))).find(isProgram);

/** A relative folder is left out, since it would start from another place here than in the terminal. */
export function findOnPath(name: string, searchPath: string): string | undefined {
  const folders = searchPath.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  return findIn(folders.filter(isAbsolute), name);
}

export function findClaude(searchPath: string, home: string): Program | undefined {
  const onPath = findOnPath("claude", searchPath);
  const installFolders = INSTALL_FOLDERS.map((folder) => join(home, folder));
  const file = onPath ?? findIn(installFolders, "claude");
  if (file === undefined) return undefined;
  // The bare name keeps the user's own alias or wrapper in force.
  return { command: onPath ? "claude" : file, isBatchFile: /\.(?:cmd|bat)$/.test(file) };
}

/** Writes a `node` that starts the editor's own runtime, and gives its folder. Windows would need a real program. */
export function provideNode(storage: string, runtime: string): string {
  const folder = join(storage, "bin");
  const draft = join(folder, `node.${process.pid}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(draft, `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${quoted("sh", runtime)} "$@"\n`, { mode: 0o755 });
  // A hook in another terminal may be starting it at this moment.
  renameSync(draft, join(folder, "node"));
  return folder;
}
