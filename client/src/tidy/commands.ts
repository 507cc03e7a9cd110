/** "Tidy with Claude…" leaves the `claude` command typed in a terminal. Rulelens never runs it, and calls no model. */
import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { relative, sep } from "node:path";
import { commands, env, Uri, workspace } from "vscode";
import { CLIENT_COMMANDS, type TidyCall } from "../../../server/src/protocol";
import type { Focus } from "../context/focus";
import { warn } from "../messages";
import { typeOf } from "../navigation";
import { Refusal } from "../refusal";
import type { Server } from "../server";
import { findClaude } from "./programs";
import { saveFirst } from "./save-first";
import { pickSubject } from "./subject";
import { chooseShell, openWithTyped, terminalSearchPath } from "./terminal";
import { tidyLine } from "./tidy-line";
import { variablesFor } from "./variables";

const SETUP_PAGE = "https://code.claude.com/docs/en/setup";

interface Folders {
  /** The plugin that the extension carries. */
  readonly plugin: string;
  /** Where the extension may keep files. */
  readonly storage: string;
}

export function tidyCommands(server: Server, focus: Focus, folders: Folders) {
  return {
    [CLIENT_COMMANDS.tidy]: async (given?: TidyCall) => {
      if (!workspace.isTrusted) return void offerTrust();
      const searchPath = terminalSearchPath();
      const claude = findClaude(searchPath, homedir());
      if (!claude) return void offerSetup();
      const call = given ?? (await pickSubject(server, focus));
      if (!call) return;
      // The view's choice of a launch folder is not sent, since the findings are about the project's own.
      const context = await server.request("rulelens/context", { projectUri: call.projectUri });
      if (!context) throw new Refusal("Open a folder first.");
      const launchDir = Uri.parse(context.launchDir);
      const file = call.uri === undefined ? undefined : Uri.parse(call.uri);
      const { dialect, shellPath } = chooseShell();
      const line = tidyLine(dialect, claude, folders.plugin, file && (await pathFrom(launchDir, file)));
      const variables = await variablesFor(searchPath, folders.storage);
      if (!variables || !(await saveFirst(Uri.parse(context.root), file))) return;
      await openWithTyped(line, { name: "Tidy with Claude", cwd: launchDir.fsPath, shellPath, env: variables });
    },
  };
}

async function offerTrust(): Promise<void> {
  const message =
    "Claude Code runs a project's hooks, so it is not started in Restricted Mode. Trust this folder first.";
  if (await warn(message, "Manage Trust")) await commands.executeCommand("workbench.trust.manage");
}

async function offerSetup(): Promise<void> {
  const machine = env.remoteName === undefined ? "" : " on the remote machine";
  const message = `Claude Code was not found${machine}: there is no “claude” on the PATH or in ~/.local/bin.`;
  if (await warn(message, "How to Install")) await env.openExternal(Uri.parse(SETUP_PAGE));
}

/** Links are followed first, since `..` leads out of the real folder. */
async function pathFrom(launchDir: Uri, file: Uri): Promise<string> {
  if ((await typeOf(file)) === undefined) throw new Refusal(`Save ${workspace.asRelativePath(file)} first.`);
  return relative(await realpath(launchDir.fsPath), await realpath(file.fsPath)).replaceAll(sep, "/");
}
