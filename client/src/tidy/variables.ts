import { delimiter } from "node:path";
import { warn } from "../messages";
import { findOnPath, provideNode } from "./programs";
import { TIDY_SKILL } from "./tidy-line";

/** What the terminal needs beyond its usual environment. Undefined if the user cancels. */
export async function variablesFor(searchPath: string, storage: string): Promise<Record<string, string> | undefined> {
  const hasNode = findOnPath("node", searchPath) !== undefined;
  // Our own `node` comes last, so that one which the shell's profile adds is preferred.
  if (process.platform !== "win32")
    return hasNode ? {} : { PATH: searchPath + delimiter + provideNode(storage, process.execPath) };
  const message = "The tidy skill needs Node.js 20 or later, and there is no “node” on the PATH.";
  if (!hasNode && !(await warn(message, "Open the Terminal Anyway"))) return undefined;
  // Git Bash would take the skill's name for a path, and rewrite it.
  return { MSYS2_ARG_CONV_EXCL: [process.env.MSYS2_ARG_CONV_EXCL, TIDY_SKILL].filter(Boolean).join(";") };
}
